; The Windows installer. It installs for one user, so it needs no administrator.
; build/package.sh defines VERSION, FILES, ICON and OUT.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
Name "Turnout"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Turnout"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Turnout"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Turnout.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Turnout. Your runs and studies stay in its data folder."

!include MUI2.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Turnout.lnk" "$INSTDIR\Turnout.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName "Turnout"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\Turnout.exe"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  Delete "$SMPROGRAMS\Turnout.lnk"
  Delete "$INSTDIR\Turnout.exe"
  Delete "$INSTDIR\bin\turnout.exe"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY-LICENCES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR\bin"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
