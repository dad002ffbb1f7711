{ The header asks for the cartridge's RAM although the compiler puts nothing there. }
program FixedCartridgeRam;
{$board unrom512}
var
  Kept: byte absolute $6000;
begin
  Kept := 77;
  writeln(Kept);
end.
