; Lists Highground under "Open with" for replays. electron-builder's `fileAssociations` would also write the extension's
; default value, which selects the program that a double click starts.

!macro addOpenWithEntry EXTENSION PROG_ID DESCRIPTION
  WriteRegStr SHELL_CONTEXT "Software\Classes\${PROG_ID}" "" "${DESCRIPTION}"
  ; Despite its name, this value makes Windows ignore the ProgID when it chooses a default program.
  WriteRegNone SHELL_CONTEXT "Software\Classes\${PROG_ID}" "AllowSilentDefaultTakeOver"
  WriteRegStr SHELL_CONTEXT "Software\Classes\${PROG_ID}\DefaultIcon" "" "$appExe,0"
  WriteRegStr SHELL_CONTEXT "Software\Classes\${PROG_ID}\shell\open\command" "" '"$appExe" "%1"'
  WriteRegNone SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "${PROG_ID}"
!macroend

!macro removeOpenWithEntry EXTENSION PROG_ID
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "${PROG_ID}"
  DeleteRegKey SHELL_CONTEXT "Software\Classes\${PROG_ID}"
!macroend

!macro customInstall
  !insertmacro addOpenWithEntry "rep" "Highground.BroodWarReplay" "StarCraft replay"
  !insertmacro addOpenWithEntry "SC2Replay" "Highground.StarCraft2Replay" "StarCraft II replay"
!macroend

!macro customUnInstall
  !insertmacro removeOpenWithEntry "rep" "Highground.BroodWarReplay"
  !insertmacro removeOpenWithEntry "SC2Replay" "Highground.StarCraft2Replay"
!macroend
