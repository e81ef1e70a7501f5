"""The door for browsers: HTTP, cookies and a WebSocket. What is shown through it is the app's business."""
