{ From the palette's shadow to the PPU. }

procedure SendAllColors;
var
  Entry: byte;
begin
  AimPpu(PalettePage, 0);
  for Entry := 0 to 31 do PpuData := Shown[Home(Entry)];
end;

{ With no tests between them, for the frames of a fade. The PPU is at entry 1. }
procedure SendEveryPalette(Backdrop: byte); inline;
begin
  PpuData := Shown[1]; PpuData := Shown[2]; PpuData := Shown[3];
  PpuData := Backdrop; PpuData := Shown[5]; PpuData := Shown[6]; PpuData := Shown[7];
  PpuData := Backdrop; PpuData := Shown[9]; PpuData := Shown[10]; PpuData := Shown[11];
  PpuData := Backdrop; PpuData := Shown[13]; PpuData := Shown[14]; PpuData := Shown[15];
  PpuData := Backdrop; PpuData := Shown[17]; PpuData := Shown[18]; PpuData := Shown[19];
  PpuData := Backdrop; PpuData := Shown[21]; PpuData := Shown[22]; PpuData := Shown[23];
  PpuData := Backdrop; PpuData := Shown[25]; PpuData := Shown[26]; PpuData := Shown[27];
  PpuData := Backdrop; PpuData := Shown[29]; PpuData := Shown[30]; PpuData := Shown[31];
end;

procedure SendDirtyPalettes;
label
  Send1, Send2, Send3, Send4, Send5, Send6, Send7, Seek1, Seek2, Seek3, Seek4, Seek5, Seek6, Seek7, Leave;
var
  Due, Backdrop: byte;
begin
  Due := DirtyPalettes;
  if (Due = 0) or AreColorsHeld then exit;
  AimPpu(PalettePage, 0);
  DirtyPalettes := 0;
  Backdrop := Shown[0];
  PpuData := Backdrop;
  if LivePalettes = AllPalettes then
    if Due = AllPalettes then
    begin
      SendEveryPalette(Backdrop);
      exit;
    end;

  if Due and (LivePalettes and $01) = 0 then goto Seek1;
  PpuData := Shown[1]; PpuData := Shown[2]; PpuData := Shown[3];
  if Due and (LivePalettes and $02) = 0 then goto Seek2;
Send1:
  PpuData := Backdrop; PpuData := Shown[5]; PpuData := Shown[6]; PpuData := Shown[7];
  if Due and (LivePalettes and $04) = 0 then goto Seek3;
Send2:
  PpuData := Backdrop; PpuData := Shown[9]; PpuData := Shown[10]; PpuData := Shown[11];
  if Due and (LivePalettes and $08) = 0 then goto Seek4;
Send3:
  PpuData := Backdrop; PpuData := Shown[13]; PpuData := Shown[14]; PpuData := Shown[15];
  if Due and (LivePalettes and $10) = 0 then goto Seek5;
Send4:
  PpuData := Backdrop; PpuData := Shown[17]; PpuData := Shown[18]; PpuData := Shown[19];
  if Due and (LivePalettes and $20) = 0 then goto Seek6;
Send5:
  PpuData := Backdrop; PpuData := Shown[21]; PpuData := Shown[22]; PpuData := Shown[23];
  if Due and (LivePalettes and $40) = 0 then goto Seek7;
Send6:
  PpuData := Backdrop; PpuData := Shown[25]; PpuData := Shown[26]; PpuData := Shown[27];
  if Due and (LivePalettes and $80) = 0 then goto Leave;
Send7:
  PpuData := Backdrop; PpuData := Shown[29]; PpuData := Shown[30]; PpuData := Shown[31];
  exit;

Seek1:
  if Due and (LivePalettes and $02) <> 0 then begin PpuAddress := PalettePage; PpuAddress := 4; goto Send1 end;
Seek2:
  if Due and (LivePalettes and $04) <> 0 then begin PpuAddress := PalettePage; PpuAddress := 8; goto Send2 end;
Seek3:
  if Due and (LivePalettes and $08) <> 0 then begin PpuAddress := PalettePage; PpuAddress := 12; goto Send3 end;
Seek4:
  if Due and (LivePalettes and $10) <> 0 then begin PpuAddress := PalettePage; PpuAddress := 16; goto Send4 end;
Seek5:
  if Due and (LivePalettes and $20) <> 0 then begin PpuAddress := PalettePage; PpuAddress := 20; goto Send5 end;
Seek6:
  if Due and (LivePalettes and $40) <> 0 then begin PpuAddress := PalettePage; PpuAddress := 24; goto Send6 end;
Seek7:
  if Due and (LivePalettes and $80) <> 0 then begin PpuAddress := PalettePage; PpuAddress := 28; goto Send7 end;

  { Some consoles damage a colour if the address leaves palette memory from any entry but $3F00 or a mirror of it. }
Leave:
  AimPpu(PalettePage, 0);
  AimPpu(0, 0);
end;
