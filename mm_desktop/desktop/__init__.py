"""The desktop front end: Qt windows, dialogs and widgets."""
