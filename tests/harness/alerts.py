"""A sender that keeps alerts, for tests of when the host sends one."""


class KeptAlerts:
    """An `AlertSender` that delivers nothing. `sent` has each alert that was wanted when it was given."""

    def __init__(self):
        self.sent = []

    def url_of(self, topic):
        return f"http://ntfy.invalid/{topic}"

    def send(self, alert, is_wanted):
        if is_wanted():
            self.sent.append(alert)
