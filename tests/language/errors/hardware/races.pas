program Races;
var
  Table, Guarded, Early, Spare: array[0..63] of byte;
  Name: string[8];
  Count, Whole: word;
  Busy, Paused: boolean;
  Shown, I: byte;

procedure Tick;
begin
  if Paused then Shown := 0;
  Shown := Table[3] + Early[3] + length(Name) + hi(Whole);
  if not Busy then inc(Shown, Guarded[3]);
  inc(Count, 2);

  for I := 0 to 3 do inc(Shown, I);
end;

procedure Update;
var
  Old: word;
begin
  Paused := true;
  Table := Spare;
  Busy := true;
  Guarded := Spare;
  Busy := false;
  delete(Name, 1, 1);
  Old := Count;
  writeln(Old);
  Count := Old + 1;
  inc(Whole);

  for I := 0 to 7 do if Spare[I] = 1 then break;
  writeln(I);
end;

begin
  Spare[3] := 1;
  Early := Spare;
  nes.on_vblank(Tick);
  nes.on_update(Update);
  nes.run;
end.
