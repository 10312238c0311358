; Inno Setup's script. build.py runs it, and gives Version.
#define Window "{app}\faciesqc-window.exe"

[Setup]
AppId=faciesqc
AppName=faciesqc
AppVersion={#Version}
AppPublisher=The faciesqc authors
SourceDir=..\..
; For this user alone, so that no administrator is needed.
PrivilegesRequired=lowest
DefaultDirName={autopf}\faciesqc
DisableDirPage=yes
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
ChangesEnvironment=yes
SetupIconFile=build\installer\faciesqc.ico
UninstallDisplayIcon={#Window}
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: path; Description: "Add the faciesqc command to my PATH"
Name: desktop; Description: "Put a shortcut on the desktop"; Flags: unchecked

[InstallDelete]
; An older version's libraries must not be found by this one.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\faciesqc\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\faciesqc"; Filename: "{#Window}"; WorkingDir: "{userdocs}"
Name: "{autodesktop}\faciesqc"; Filename: "{#Window}"; WorkingDir: "{userdocs}"; Tasks: desktop

[Registry]
Root: HKA; Subkey: "Software\Classes\.fqc"; ValueType: string; ValueData: "faciesqc.project"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\faciesqc.project"; ValueType: string; ValueData: "faciesqc project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\faciesqc.project\DefaultIcon"; ValueType: string; ValueData: "{#Window},0"
Root: HKA; Subkey: "Software\Classes\faciesqc.project\shell\open\command"; ValueType: string; ValueData: """{#Window}"" ""%1"""
Root: HKCU; Subkey: "Environment"; ValueType: expandsz; ValueName: "Path"; ValueData: "{olddata};{app}"; Tasks: path; Check: NotOnPath

[Run]
Filename: "{#Window}"; Description: "Start faciesqc"; Flags: postinstall nowait skipifsilent

[Code]
{ Where our folder's entry starts in the user's PATH, counting its semicolon, or 0. }
function PlaceOnPath(var Path: String): Integer;
begin
  if not RegQueryStringValue(HKCU, 'Environment', 'Path', Path) then
    Path := '';
  Path := ';' + Path;
  Result := Pos(Uppercase(ExpandConstant(';{app};')), Uppercase(Path) + ';');
end;

function NotOnPath: Boolean;
var
  Path: String;
begin
  Result := PlaceOnPath(Path) = 0;
end;

procedure CurUninstallStepChanged(Step: TUninstallStep);
var
  Path: String;
  Place: Integer;
begin
  if Step = usUninstall then
  begin
    Place := PlaceOnPath(Path);
    if Place > 0 then
    begin
      Delete(Path, Place, Length(ExpandConstant(';{app}')));
      RegWriteExpandStringValue(HKCU, 'Environment', 'Path', Copy(Path, 2, Length(Path)));
    end;
  end;
end;
