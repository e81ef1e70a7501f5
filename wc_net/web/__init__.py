"""The server for browsers: HTTP, cookies and a WebSocket. The pages themselves come from the app."""
