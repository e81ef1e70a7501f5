// Tells a browser that cannot run the other scripts that it is too old. This one keeps to the JavaScript of 2009.

(function () {
  function sayTooOld() {
    var notice = document.querySelector("#status p");
    if (notice) notice.textContent = notice.getAttribute("data-too-old");
  }

  var hasModules = "noModule" in document.createElement("script");
  if (!hasModules) sayTooOld();
  window.addEventListener("error", function (event) {
    var hasStarted = !document.getElementById("retry");
    if (event.error instanceof SyntaxError && !hasStarted) sayTooOld();
  });
})();
