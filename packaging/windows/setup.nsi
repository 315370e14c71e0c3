; Installs MM Desktop for one user. archives.py gives it VERSION, CONTENTS, ICON, PANEL and OUTPUT.
;
; CONTENTS is a script that names every file and file type. The uninstaller deletes those files one
; by one, and a folder only when it is empty, so nothing of the user's is lost wherever it lies.

; Debian's NSIS makes 64-bit installers, which a 64-bit Wine needs. NSIS for Windows makes only
; 32-bit ones. The folders and registry keys used here are the same for both.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include "${CONTENTS}"

!define NAME "MM Desktop"
!define PROGRAM "$INSTDIR\mm-desktop.exe"
!define UNINSTALLER "uninstall-mm-desktop.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\MMDesktop"
!define CLASSES "Software\Classes"

Name "${NAME}"
Caption "${NAME} ${VERSION} Setup"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APPS_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey LegalCopyright "See the licences folder"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"

!define MUI_PAGE_HEADER_TEXT "Install ${NAME}"
!define MUI_PAGE_HEADER_SUBTEXT "A character sheet and GM screen for Machines and Magic, and for Faunae."
!define MUI_DIRECTORYPAGE_TEXT_TOP "This installs ${NAME} for you alone, with no administrator's password.\
    $\n$\nAn earlier version is replaced. Your characters and campaigns stay as they are."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritableFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "${NAME} is installed"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu, and its files open with a double click."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open ${NAME}"
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the app. Your characters and campaigns are kept, \
    and will be there if you install it again."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro RequireClosed PATH
    ${DoWhile} ${FileExists} "${PATH}"
        ClearErrors
        FileOpen $0 "${PATH}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is running. Close all its windows, then choose Retry." /SD IDCANCEL IDRETRY`
            Abort "${NAME} is running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro RequireAppClosed FOLDER
    !insertmacro RequireClosed "${FOLDER}\mm-desktop.exe"
    !insertmacro RequireClosed "${FOLDER}\mm-sheet.exe"
!macroend

!macro AddFileType SUFFIX DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\MMDesktop.${SUFFIX}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\MMDesktop.${SUFFIX}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr HKCU "${CLASSES}\MMDesktop.${SUFFIX}\shell\open\command" "" '"${PROGRAM}" "%1"'
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" "MMDesktop.${SUFFIX}"
!macroend

!macro RemoveFileType SUFFIX DESCRIPTION
    DeleteRegKey HKCU "${CLASSES}\MMDesktop.${SUFFIX}"
    ReadRegStr $0 HKCU "${CLASSES}\.${SUFFIX}" ""
    ${If} $0 == "MMDesktop.${SUFFIX}" ; Another program may have taken it since.
        DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\.${SUFFIX}"
    ${EndIf}
!macroend

!macro TellExplorerOfFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function RequireWritableFolder
    ClearErrors
    CreateDirectory "$INSTDIR"
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        MessageBox MB_ICONEXCLAMATION "You cannot write to $INSTDIR.$\n$\nChoose a folder of \
            your own, such as $LOCALAPPDATA\Programs\${NAME}." /SD IDOK
        Abort
    ${EndIf}
    Delete $0
FunctionEnd

; Only the earlier version's own uninstaller knows which files it had.
Function RemoveEarlierVersion
    ReadRegStr $1 HKCU "${APPS_KEY}" InstallLocation
    ${If} $1 == ""
    ${OrIfNot} ${FileExists} "$1\${UNINSTALLER}"
        Return
    ${EndIf}
    !insertmacro RequireAppClosed $1
    DetailPrint "Removing the earlier version"
    ClearErrors
    ; With _?= it runs where it is, so that we can wait for it. Then it cannot delete itself.
    ExecWait '"$1\${UNINSTALLER}" /S _?=$1' $0
    ${If} ${Errors}
    ${OrIf} $0 != 0
        MessageBox MB_ICONSTOP "The earlier version in $1 could not be removed. Restart the \
            computer, and try again." /SD IDOK
        Abort
    ${EndIf}
    Delete "$1\${UNINSTALLER}"
    RMDir $1
FunctionEnd

Section
    Call RequireWritableFolder ; A silent install shows no pages.
    !insertmacro RequireAppClosed $INSTDIR
    Call RemoveEarlierVersion

    ; These come first, so that an install that stops halfway can be removed.
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${APPS_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_KEY}" DisplayIcon '"${PROGRAM}",0'
    WriteRegStr HKCU "${APPS_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize ${SIZE_IN_KIB}
    WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1

    !insertmacro AddFiles
    SetOutPath "$INSTDIR" ; The shortcut starts there.
    CreateShortcut "${SHORTCUT}" "${PROGRAM}"
    !insertmacro ForEachFileType AddFileType
    !insertmacro TellExplorerOfFileTypes
SectionEnd

Section Uninstall
    !insertmacro RequireAppClosed $INSTDIR
    !insertmacro RemoveFiles
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"
    !insertmacro ForEachFileType RemoveFileType
    DeleteRegKey HKCU "${APPS_KEY}"
    !insertmacro TellExplorerOfFileTypes
SectionEnd
