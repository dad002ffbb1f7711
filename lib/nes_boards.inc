{ What the cartridge needs at power-on. }

{ PackedTiles repeats this: a count of blank tiles, a count of other tiles, and their bytes. }
procedure LoadChrRam;
const
  TileBytes = 16;
var
  At: word;
  Count, Row: byte;
begin
  AimPpu(0, 0);
  At := 0;
  repeat
    for Count := PackedTiles[At] downto 1 do
      for Row := 1 to TileBytes do PpuData := 0;
    Inc(At, 2);
    for Count := PackedTiles[At - 1] downto 1 do
    begin
      for Row := 0 to TileBytes - 1 do PpuData := PackedTiles[At + Row];
      Inc(At, TileBytes);
    end;
  until At > High(PackedTiles);
end;
