{ The standard controllers. Only a pad that the program asks about is read. }
unit controllers;
{$mode objfpc}

interface

uses facts, hardware, sound, windows;

{ ---- Controllers ---- }

const
  { The buttons of a controller. }
  button_a = byte($01);
  button_b = byte($02);
  button_select = byte($04);
  button_start = byte($08);
  button_up = byte($10);
  button_down = byte($20);
  button_left = byte($40);
  button_right = byte($80);

{ Whether the button is held. }
function controller_down([range(E3026), mismatch(E4006)] Pad: 1..2;
  [named(E3028, 'nes.button_a'), mismatch(E4006)] Button: byte): boolean; [arity(E3029), per_frame];

{ Whether the button went down in this frame. }
function controller_pressed([range(E3026), mismatch(E4006)] Pad: 1..2;
  [named(E3028, 'nes.button_a'), mismatch(E4006)] Button: byte): boolean; [arity(E3029), per_frame];

{ Whether the button came up in this frame. }
function controller_released([range(E3026), mismatch(E4006)] Pad: 1..2;
  [named(E3028, 'nes.button_a'), mismatch(E4006)] Button: byte): boolean; [arity(E3029), per_frame];

{ -1 while left is held, 1 while right is, and otherwise 0. }
function controller_x([range(E3026), mismatch(E4006)] Pad: 1..2): shortint; [per_frame];

{ -1 while up is held, 1 while down is, and otherwise 0. }
function controller_y([range(E3026), mismatch(E4006)] Pad: 1..2): shortint; [per_frame];

{ ==== For the other parts ==== }

procedure ReadControllers;

implementation

const
  { Bit N is set if pad N may be asked about. }
  Pads = live_values(controller_down, controller_pressed, controller_released, controller_x, controller_y)
    or 2 * ord(HasTyping or HasMenus);
  KeepsOldButtons = used(controller_pressed, controller_released) or HasTyping or HasMenus;

var
  Buttons1, Buttons2, OldButtons1, OldButtons2: byte;

{ The buttons arrive A first: in bit 0, or from a pad in a Famicom's expansion port in bit 1. The marker
  bit drops out of the byte after the eighth. }
procedure ReadPad1; inline;
begin
  asm
    lda #$80
    sta Buttons1
  @next:
    lda PadPort1
    and #3
    cmp #1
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
    and #3
    cmp #1
    ror Buttons2
    bcc @next
  end;
end;

procedure ReadPadAfresh(Pad: byte); [always_inline];
begin
  PadPort1 := 1;
  PadPort1 := 0;
  if Pad = 1 then ReadPad1 else ReadPad2;
end;

{ A sample's fetch can drop a bit from a reading, which then looks like a press of Right. So a change counts only once
  three readings in a row agree. Fetches are too far apart to spoil more than one of those, or two if an interrupt comes
  between. A spoilt reading that shows no change only puts the change off by a frame. }
procedure ReadPadSurely(Pad: byte; var Buttons: byte); [always_inline];
var
  Last, Wanted: byte;
begin
  Wanted := 1;
  repeat
    Last := Buttons;
    ReadPadAfresh(Pad);
    if Buttons = Last then dec(Wanted) else Wanted := 2;
  until Wanted = 0;
end;

procedure ReadControllers;
begin
  if Pads = 0 then exit;
  if MayPlaySamples then
  begin
    if KeepsOldButtons and (Pads and 2 <> 0) then OldButtons1 := Buttons1;
    if KeepsOldButtons and (Pads and 4 <> 0) then OldButtons2 := Buttons2;
    if Pads and 2 <> 0 then ReadPadSurely(1, Buttons1);
    if Pads and 4 <> 0 then ReadPadSurely(2, Buttons2);
    exit;
  end;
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

function Direction(Pad: 1..2; Back, Ahead: byte): shortint; inline;
begin
  Result := 0;
  if controller_down(Pad, Ahead) then Result := 1;
  if controller_down(Pad, Back) then dec(Result);
end;

function controller_x(Pad: 1..2): shortint; inline;
begin
  Result := Direction(Pad, button_left, button_right);
end;

function controller_y(Pad: 1..2): shortint; inline;
begin
  Result := Direction(Pad, button_up, button_down);
end;

end.
