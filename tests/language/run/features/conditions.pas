{ Conditional text that depends on constants. }
program Conditions;
const
  Level = 4;
  Size = Level * 8 - 2;
  Typed: byte = 1;
  Cheats = Level < 2;

{$if Size > 29} Name = 'large'; {$else} Name = 'small'; {$endif}

procedure Show(const Text: string);
const
  Width = 1 shl Level;
begin
  {$if (Width = 16) and not Cheats} writeln(Text:Width); {$endif}
end;

begin
  Show(Name);
  {$if Level mod 2 = 1} writeln('odd'); {$elseif Level div 2 = Size - 28} writeln('two'); {$else} writeln('even'); {$endif}
  {$if defined(Nothing) and (Nothing > 2)} writeln('never'); {$else} writeln(Typed); {$endif}
  {$if not defined(Level)} writeln('a constant is no symbol'); {$endif}
end.
