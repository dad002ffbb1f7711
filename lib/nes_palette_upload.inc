{ From the palette's shadow to the PPU. }

{ Only while the picture is off. }
procedure SendAllColors;
var
  Entry: byte;
begin
  AimPpu(PalettePage, 0);
  for Entry := 0 to 31 do PpuData := Shown[Home(Entry)];
end;

procedure SendPalette(Palette: byte); inline;
begin
  PpuData := Shown[byte(Palette * 4 + 1)];
  PpuData := Shown[byte(Palette * 4 + 2)];
  PpuData := Shown[byte(Palette * 4 + 3)];
end;

{ Sends the backdrop and the dirty palettes, on two tracks. On the first the PPU's address is already right, and writing
  the backdrop to an entry 0 is the cheapest way past it. The second passes over clean palettes. }
procedure SendDirtyPalettes;
label
  Send1, Send2, Send3, Send4, Send5, Send6, Send7, Seek1, Seek2, Seek3, Seek4, Seek5, Seek6, Seek7, Leave;
var
  Due, Backdrop: byte;
begin
  Due := DirtyPalettes;
  if (Due = 0) or (Holds <> 0) then exit;
  AimPpu(PalettePage, 0);
  DirtyPalettes := 0;
  Backdrop := Shown[0];
  PpuData := Backdrop;

  if Due and (LivePalettes and $01) = 0 then goto Seek1;
  SendPalette(0);
  if Due and (LivePalettes and $02) = 0 then goto Seek2;
  PpuData := Backdrop;
Send1: SendPalette(1);
  if Due and (LivePalettes and $04) = 0 then goto Seek3;
  PpuData := Backdrop;
Send2: SendPalette(2);
  if Due and (LivePalettes and $08) = 0 then goto Seek4;
  PpuData := Backdrop;
Send3: SendPalette(3);
  if Due and (LivePalettes and $10) = 0 then goto Seek5;
  PpuData := Backdrop;
Send4: SendPalette(4);
  if Due and (LivePalettes and $20) = 0 then goto Seek6;
  PpuData := Backdrop;
Send5: SendPalette(5);
  if Due and (LivePalettes and $40) = 0 then goto Seek7;
  PpuData := Backdrop;
Send6: SendPalette(6);
  if Due and (LivePalettes and $80) = 0 then goto Leave;
  PpuData := Backdrop;
Send7: SendPalette(7);
  exit;

Seek1: if Due and (LivePalettes and $02) <> 0 then begin AimPpu(PalettePage, $05); goto Send1 end;
Seek2: if Due and (LivePalettes and $04) <> 0 then begin AimPpu(PalettePage, $09); goto Send2 end;
Seek3: if Due and (LivePalettes and $08) <> 0 then begin AimPpu(PalettePage, $0D); goto Send3 end;
Seek4: if Due and (LivePalettes and $10) <> 0 then begin AimPpu(PalettePage, $11); goto Send4 end;
Seek5: if Due and (LivePalettes and $20) <> 0 then begin AimPpu(PalettePage, $15); goto Send5 end;
Seek6: if Due and (LivePalettes and $40) <> 0 then begin AimPpu(PalettePage, $19); goto Send6 end;
Seek7: if Due and (LivePalettes and $80) <> 0 then begin AimPpu(PalettePage, $1D); goto Send7 end;

  { Some consoles damage a colour when the address leaves palette memory from anywhere but an image of $3F00. }
Leave:
  AimPpu(PalettePage, 0);
  AimPpu(0, 0);
end;
