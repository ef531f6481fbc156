; The installer for one user, with no administrator. make_installer.sh builds it.
; Silently: setup.exe /S [/LOGIN=on|off], and uninstall.exe /S [/PURGE] to delete the profiles too.

Unicode true
!ifdef QUICK
    SetCompressor zlib
!else
    SetCompressor lzma
!endif
!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\gazectl"
!define USER_FILES "$LOCALAPPDATA\gazectl"
!define INCOMING "$INSTDIR\_incoming"
!define OUTGOING "$INSTDIR\_outgoing"
; Half a minute, for processes to end and for a virus scanner to let go of new files.
!define TRIES 120
!define PAUSE_MS 250

Name gazectl
OutFile "..\..\dist\gazectl-${VERSION}-windows-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\gazectl"
RequestExecutionLevel user
ManifestDPIAware true
BrandingText "gazectl ${VERSION}"
AllowSkipFiles off

!define MUI_ICON "..\..\build\gazectl\gazectl.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_COMPONENTSPAGE_TEXT_TOP "$(About)"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Camera)$\r$\n$\r$\n$(FirstStart)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\gazectlw.exe"
!insertmacro MUI_PAGE_FINISH
!define MUI_COMPONENTSPAGE_TEXT_TOP "$(Removing)"
!insertmacro MUI_UNPAGE_COMPONENTS
!insertmacro MUI_UNPAGE_INSTFILES
!include words.nsh

Var WasRunning

; Leaves the exit code in $0 and the output in $1.
!macro Gazectl FOLDER ARGUMENTS
    nsExec::ExecToStack '"${FOLDER}\gazectl.exe" ${ARGUMENTS}'
    Pop $0
    Pop $1
!macroend

; Moves the three parts of a bundle, where they exist. It stops with the error flag set at one that stays in use.
!macro MoveBundle FROM TO
    StrCpy $R0 "${FROM}"
    StrCpy $R1 "${TO}"
    Call MoveBundle
!macroend

; A gazectl that has quit keeps its files for a moment: they can be moved, and not yet deleted.
!macro RemoveFolder FOLDER
    ${For} $R3 1 ${TRIES}
        RMDir /r "${FOLDER}"
        ${IfNotThen} ${FileExists} "${FOLDER}\*.*" ${|} ${Break} ${|}
        Sleep ${PAUSE_MS}
    ${Next}
!macroend

Function MoveBundle
    ClearErrors
    StrCpy $R2 _internal
    Call MovePart
    StrCpy $R2 gazectl.exe
    Call MovePart
    StrCpy $R2 gazectlw.exe
    Call MovePart
FunctionEnd

Function MovePart
    ${IfNot} ${Errors}
        ${For} $R3 1 ${TRIES}
            Rename "$R0\$R2" "$R1\$R2"
            ${IfNot} ${FileExists} "$R0\$R2"
                ClearErrors
                Return
            ${EndIf}
            Sleep ${PAUSE_MS}
        ${Next}
    ${EndIf}
    SetErrors
FunctionEnd

; Version 0.1.0 had no installer, so it may lie anywhere. It listens on a pipe whose name it keeps in a file.
Function QuitFirstRelease
    ReadEnvStr $0 GAZECTL_HOME
    ${IfThen} $0 == "" ${|} StrCpy $0 "${USER_FILES}" ${|}
    FileOpen $1 "$0\state\control" r
    FileRead $1 $2
    FileClose $1
    StrCpy $0 $2 13
    ${IfThen} $0 != "\\.\pipe\pyc-" ${|} Return ${|}
    StrCpy $3 '{"command":"quit"}'
    StrLen $4 $3
    ${For} $R3 1 ${TRIES}
        System::Call 'kernel32::WaitNamedPipeW(w r2, i 1000) i .r0'
        ${IfThen} $0 = 0 ${|} Return ${|}
        StrCpy $WasRunning yes
        System::Call 'kernel32::CallNamedPipeW(w r2, m r3, i r4, m .r5, i ${NSIS_MAX_STRLEN}, *i .r6, i 1000)'
        Sleep ${PAUSE_MS}
    ${Next}
FunctionEnd

; The user may have begun the upgrade by eye, and cannot press a button to go on.
Function GiveControlBack
    ${If} $WasRunning == yes
        Exec '"$INSTDIR\gazectlw.exe" run --at-login'
    ${EndIf}
FunctionEnd

Section gazectl
    SectionIn RO
    ; Beside the old version, which serves the user until the new one is whole and has been seen to start.
    RMDir /r "${INCOMING}"
    RMDir /r "${OUTGOING}"
    SetOutPath "${INCOMING}"
    File /r "..\..\dist\gazectl\*"
    ; What gazectl starts inherits this folder, and would keep one of gazectl's own from being deleted.
    SetOutPath $PROFILE
    !insertmacro Gazectl "${INCOMING}" --version
    ${If} $0 != 0
        Abort "$(DoesNotStart) $1"
    ${EndIf}

    !insertmacro Gazectl "${INCOMING}" quit
    ${IfThen} $0 == 0 ${|} StrCpy $WasRunning yes ${|}
    Call QuitFirstRelease

    CreateDirectory "${OUTGOING}"
    !insertmacro MoveBundle $INSTDIR "${OUTGOING}"
    ${If} ${Errors}
        Goto put_back
    ${EndIf}
    !insertmacro MoveBundle "${INCOMING}" $INSTDIR
    ${If} ${Errors}
        !insertmacro MoveBundle $INSTDIR "${INCOMING}"
        put_back:
        !insertmacro MoveBundle "${OUTGOING}" $INSTDIR
        Call GiveControlBack
        Abort "$(InUse)"
    ${EndIf}
    Call GiveControlBack
    !insertmacro RemoveFolder "${OUTGOING}"
    RMDir "${INCOMING}"

    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\gazectl.lnk" "$INSTDIR\gazectlw.exe" "" "" "" "" "" "$(Purpose)"
    WriteRegStr HKCU "${LISTING}" DisplayName gazectl
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\gazectlw.exe"
    WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section "$(LoginBox)" AtLogin
    !insertmacro Gazectl $INSTDIR "autostart on"
SectionEnd

Section
    ${IfNot} ${SectionIsSelected} ${AtLogin}
        !insertmacro Gazectl $INSTDIR "autostart off"
    ${EndIf}
SectionEnd

Function .onInstFailed
    SetOutPath $PROFILE
    RMDir /r "${INCOMING}"
    RMDir "${OUTGOING}"
FunctionEnd

; An upgrade keeps what was chosen before.
Function .onInit
    ${GetParameters} $0
    ${GetOptions} $0 /LOGIN= $2
    ${If} $2 == ""
        !insertmacro Gazectl $INSTDIR "autostart status --json"
        StrCpy $1 $1 20
        ${IfThen} $1 == '{"autostart": false}' ${|} StrCpy $2 off ${|}
    ${EndIf}
    ${If} $2 == off
        !insertmacro UnselectSection ${AtLogin}
    ${EndIf}
FunctionEnd

Section un.gazectl
    SectionIn RO
    SetOutPath $PROFILE
    !insertmacro Gazectl $INSTDIR quit
    !insertmacro Gazectl $INSTDIR "autostart off"
    ${For} $R3 1 ${TRIES}
        ClearErrors
        Delete "$INSTDIR\gazectl.exe"
        Delete "$INSTDIR\gazectlw.exe"
        ${IfNotThen} ${Errors} ${|} ${Break} ${|}
        Sleep ${PAUSE_MS}
    ${Next}
    !insertmacro RemoveFolder "$INSTDIR\_internal"
    RMDir /r "${OUTGOING}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    RMDir /r "${USER_FILES}\Cache"
    Delete "$SMPROGRAMS\gazectl.lnk"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd

Section /o "un.$(PurgeBox)" Purge
    RMDir /r "${USER_FILES}"
SectionEnd

Function un.onInit
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /PURGE $1
    ${IfNot} ${Errors}
        !insertmacro SelectSection ${Purge}
    ${EndIf}
FunctionEnd
