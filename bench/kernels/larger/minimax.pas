{ Recursive alpha-beta search for a sowing game of two rows of six pits. }
program Minimax;
{$I ../port.inc}
type
  TBoard = array[0..13] of byte;
var
  Start: TBoard;
  Nodes: word;
  Worth: smallint;
  Pass, N: byte;

function Sow(var B: TBoard; Side, Pit: byte): boolean;
var
  Seeds, Store, Skip: byte;
begin
  Store := Side + 6;
  Skip := 13 - Side;
  Seeds := B[Pit];
  B[Pit] := 0;
  while Seeds > 0 do
  begin
    inc(Pit);
    if Pit = 14 then Pit := 0;
    if Pit <> Skip then
    begin
      inc(B[Pit]);
      dec(Seeds);
    end;
  end;
  if (Pit >= Side) and (Pit < Store) and (B[Pit] = 1) then
  begin
    inc(B[Store], B[12 - Pit]);
    B[12 - Pit] := 0;
  end;
  Result := Pit = Store;
end;

function Evaluate(const B: TBoard; Side: byte): smallint;
var
  I: byte;
begin
  Result := (B[6] - B[13]) * 4;
  for I := 0 to 5 do Result := Result + B[I] - B[I + 7];
  if Side <> 0 then Result := -Result;
end;

function Search(const B: TBoard; Side, Depth: byte; Alpha, Beta: smallint): smallint;
var
  Child: TBoard;
  Pit: byte;
  Value: smallint;
  Moved: boolean;
begin
  inc(Nodes);
  if Depth = 0 then exit(Evaluate(B, Side));
  Moved := false;
  for Pit := Side to Side + 5 do
    if B[Pit] <> 0 then
    begin
      Moved := true;
      Child := B;
      if Sow(Child, Side, Pit) then Value := Search(Child, Side, Depth - 1, Alpha, Beta)
      else Value := -Search(Child, 7 - Side, Depth - 1, -Beta, -Alpha);
      if Value > Alpha then Alpha := Value;
      if Alpha >= Beta then break;
    end;
  if Moved then Result := Alpha else Result := Evaluate(B, Side);
end;

begin
  for Pass := 1 to 3 do
  begin
    for N := 0 to 13 do Start[N] := Rand and 7;
    StartCount;
    Worth := Search(Start, 0, 3, -10000, 10000);
    StopCount;
    MixWord(word(Worth));
    MixWord(Nodes);
  end;
  Finish;
end.
