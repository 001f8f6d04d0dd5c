; Wordweft's installer. It installs for one user, so it needs no administrator.
; installer.py defines VERSION, BUNDLE, ICON and OUTPUT, and MODELS if there is a model to carry.

; NSIS on Linux can make a 64-bit installer, which is the only kind that a 64-bit Wine runs.
!if /FileExists "${NSISDIR}/Stubs/lzma-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define WINDOW "wordweftw.exe"
!define COMMAND "wordweft.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Wordweft.Project"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Wordweft"
!define MODELS_HOME "$INSTDIR\_internal\wordweft_resources\models"

Name "Wordweft"
BrandingText "Wordweft ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Wordweft"
InstallDirRegKey HKCU "${LISTING}" "UninstallString"
RequestExecutionLevel user
ManifestDPIAware true
; Only LZMA is small enough. It is not solid, which would first unpack into the temporary folder.
SetCompressor lzma
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Wordweft ${VERSION} for you alone, in$\n$INSTDIR$\n$\n\
    It needs no administrator and no network. Your projects stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\${WINDOW}"
!define MUI_FINISHPAGE_RUN_TEXT "Open Wordweft"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. \
    Your projects, their backups and your settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; Windows refuses to open a running program for writing.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Wordweft is open. Close it, and then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Takes our folder off the user's Path, and then adds ENTRY. NSIS can't hold a long text, so a
; Path that is too long is left as it is: writing it back would cut it short.
!macro ChangePath ENTRY
    ReadRegStr $0 HKCU "Environment" "Path"
    ${If} $0 == "" ; it is missing, or too long to read
        System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1)'
        IntOp $1 $1 / 2
    ${Else}
        StrLen $1 $0
    ${EndIf}
    StrLen $2 ";;${ENTRY};"
    IntOp $1 $1 + $2
    ${If} $1 < ${NSIS_MAX_STRLEN}
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1 1
        !if "${ENTRY}" != ""
            ${If} $0 == ""
                StrCpy $0 "${ENTRY}"
            ${Else}
                StrCpy $0 "$0;${ENTRY}"
            ${EndIf}
        !endif
        WriteRegExpandStr HKCU "Environment" "Path" $0
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
    ${EndIf}
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "Wordweft needs a 64-bit Windows 10 or 11." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "${COMMAND}"
    SetOutPath "$INSTDIR"
    ; An earlier version's libraries must go. Its model stays, unless this installer has one.
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
        !ifndef MODELS
            Rename "${MODELS_HOME}" "$INSTDIR\_models"
        !endif
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    WriteUninstaller "$INSTDIR\uninstall.exe"
    File /r "${BUNDLE}"
    !ifdef MODELS
        SetOutPath "${MODELS_HOME}"
        SetCompress off ; weights hardly shrink
        File /r "${MODELS}"
        SetCompress auto
    !else
        Rename "$INSTDIR\_models" "${MODELS_HOME}"
    !endif

    SetOutPath "$DOCUMENTS" ; where the shortcut starts, and so where file dialogs first look
    CreateShortcut "$SMPROGRAMS\Wordweft.lnk" "$INSTDIR\${WINDOW}"

    WriteRegStr HKCU "${CLASSES}\.weft" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Wordweft project"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\${WINDOW}" "%1"'
    ${RefreshShellIcons}

    !insertmacro ChangePath "$INSTDIR"

    WriteRegStr HKCU "${LISTING}" "DisplayName" "Wordweft"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\${WINDOW},0"
    WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" $0
SectionEnd

; It names what it deletes, since the user may have saved a project in the program's folder.
Section "Uninstall"
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "${COMMAND}"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\_models"
    Delete "$INSTDIR\${WINDOW}"
    Delete "$INSTDIR\${COMMAND}"
    Delete "$INSTDIR\wordweft.pkg"
    Delete "$INSTDIR\wordweftw.pkg"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Wordweft.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.weft" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.weft"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    ${RefreshShellIcons}

    !insertmacro ChangePath ""
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
