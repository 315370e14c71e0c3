"""The games. Each is one package, which the rest of the app knows only as an `api.Game`."""
