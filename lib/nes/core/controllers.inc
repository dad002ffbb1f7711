{ The standard controllers. Only a pad that the program asks about is read. }

const
  { Bit N is set if pad N may be asked about. }
  Pads = live_values(controller_down, controller_pressed, controller_released, controller_x, controller_y);
  KeepsOldButtons = used(controller_pressed, controller_released);

var
  Buttons1, Buttons2, OldButtons1, OldButtons2: byte;

{ The buttons arrive in bit 0, A first. The marker bit drops out of the byte after the eighth. }
procedure ReadPad1; inline;
begin
  asm
    lda #$80
    sta Buttons1
  @next:
    lda PadPort1
    lsr a
    ror Buttons1
    bcc @next
  end;
end;

procedure ReadPad2; inline;
begin
  asm
    lda #$80
    sta Buttons2
  @next:
    lda PadPort2
    lsr a
    ror Buttons2
    bcc @next
  end;
end;

procedure ReadControllers;
begin
  if Pads = 0 then exit;
  PadPort1 := 1;
  PadPort1 := 0;
  if Pads and 2 <> 0 then
  begin
    if KeepsOldButtons then OldButtons1 := Buttons1;
    ReadPad1;
  end;
  if Pads and 4 <> 0 then
  begin
    if KeepsOldButtons then OldButtons2 := Buttons2;
    ReadPad2;
  end;
end;

function controller_down(Pad: 1..2; Button: byte): boolean; inline;
begin
  if Pad = 2 then Result := Buttons2 and Button <> 0 else Result := Buttons1 and Button <> 0;
end;

function controller_pressed(Pad: 1..2; Button: byte): boolean; inline;
begin
  if Pad = 2 then
    Result := (not OldButtons2) and Buttons2 and Button <> 0
  else
    Result := (not OldButtons1) and Buttons1 and Button <> 0;
end;

function controller_released(Pad: 1..2; Button: byte): boolean; inline;
begin
  if Pad = 2 then
    Result := (not Buttons2) and OldButtons2 and Button <> 0
  else
    Result := (not Buttons1) and OldButtons1 and Button <> 0;
end;

function controller_x(Pad: 1..2): shortint; inline;
begin
  Result := ord(controller_down(Pad, button_right)) - ord(controller_down(Pad, button_left));
end;

function controller_y(Pad: 1..2): shortint; inline;
begin
  Result := ord(controller_down(Pad, button_down)) - ord(controller_down(Pad, button_up));
end;
