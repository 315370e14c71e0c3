"""What a build tells the system about itself. Linux reads the same from the files in `linux/`."""

BUNDLE_ID = "app.mm-desktop"
FILE_TYPES = {
    "mmchar": "MM Desktop character",
    "mmpack": "MM Desktop content pack",
    "mmcampaign": "MM Desktop campaign",
    "mmlibrary": "MM Desktop library",
}


def info_plist() -> dict[str, object]:
    """What the macOS bundle says beyond its name, version and icon."""
    return {
        "CFBundleExecutable": "mm-desktop",
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSBackgroundOnly": False,
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": (
            "MM Desktop uses your Wi-Fi to open, find and join a game table."
        ),
        "NSBonjourServices": ["_mm-desktop._tcp"],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": f"{BUNDLE_ID}.{suffix}",
                "UTTypeDescription": description,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
            }
            for suffix, description in FILE_TYPES.items()
        ],
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": description,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [f"{BUNDLE_ID}.{suffix}"],
            }
            for suffix, description in FILE_TYPES.items()
        ],
    }
