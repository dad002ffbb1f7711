program Loops;
var
  Pad: byte;

function Start: boolean;
begin
  Result := nes.controller_down(1, nes.button_start);
end;

procedure Pause;
begin
  nes.wait_frame;
end;

begin
  nes.run;
  while not nes.controller_down(1, nes.button_a) do Pause;
  repeat if Start then break until false;
  repeat Pad := 2 until nes.controller_x(Pad) = 0;
  repeat until nes.controller_down(1, nes.button_a) or (nes.controller_x(1) > 0);
  while true do if Start then Pad := 1;
end.
