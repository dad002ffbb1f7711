program Tearing;
var
  Ticks, Fixed, Guarded: word;
  Busy: boolean;
  Shown: byte;

procedure Prepare;
begin
  Fixed := 300;
end;

procedure Tick;
begin
  inc(Ticks, Fixed);
  if not Busy then Shown := hi(Guarded);
end;

procedure Update;
begin
  Busy := true;
  Guarded := Ticks;
  Busy := false;
end;

begin
  Prepare;
  Ticks := 0;
  nes.on_vblank(Tick);
  nes.on_update(Update);
  nes.run;
end.
