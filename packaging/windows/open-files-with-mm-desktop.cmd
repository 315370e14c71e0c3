@echo off
rem Makes the files of MM Desktop open with a double click, for this user only.
rem Run it again if you move the folder.
set "CLASSES=HKCU\Software\Classes"
reg add "%CLASSES%\MMDesktop.File" /ve /d "MM Desktop file" /f
reg add "%CLASSES%\MMDesktop.File\DefaultIcon" /ve /d "%~dp0mm-desktop.exe,0" /f
reg add "%CLASSES%\MMDesktop.File\shell\open\command" /ve /d "\"%~dp0mm-desktop.exe\" \"%%1\"" /f
for %%S in (mmchar mmpack mmcampaign mmlibrary) do reg add "%CLASSES%\.%%S" /ve /d "MMDesktop.File" /f
pause
