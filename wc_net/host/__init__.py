"""The host keeps track of people, tables and tournaments, and handles their commands. It knows no transport."""
