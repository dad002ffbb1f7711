program Conditions;
const
  Size = 1;
procedure Show;
const
  Size = 2;
begin
end;
begin
  {$if Size > 1} Show; {$endif}
  {$if 1 div 0 = 1} {$endif}
  {$if 1 +} {$endif}
  (*$if defined(Version) and (Version > 2)*) (*$endif*)
end.
