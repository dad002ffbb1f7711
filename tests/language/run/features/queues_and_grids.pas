{ Queues whose tail can and cannot come round to the head, nests of loops that may and may not become one, products
  with a direction, signed quotients, tests of a range or a bit, and ranges that come from earlier statements. }
program QueuesAndGrids;
{$mode objfpc}
var
  Queue: array[0..255] of byte;
  Small: array[0..4, 0..7] of byte;
  Large: array[0..19, 0..29] of byte;
  Seed, Sum: word;

function Next: byte;
begin
  Seed := word(Seed * 75 + 74);
  Result := hi(Seed);
end;

procedure Note(Value: word);
begin
  Sum := word((Sum shl 1) + (Sum shr 15) + Value);
end;

procedure Show(const Name: string);
begin
  writeln(Name, ' ', Sum);
  Sum := 0;
end;

procedure Queues;
var
  Head, Tail, Turn: byte;
begin
  Head := 0;
  Tail := 1;
  Queue[0] := Next;
  while Head < Tail do
  begin
    if (Tail < 200) and (Queue[Head] > 20) then
    begin
      Queue[Tail] := Next;
      inc(Tail);
    end;
    if (Tail < 200) and odd(Queue[Head]) then
    begin
      Queue[Tail] := Queue[Head] xor Next;
      inc(Tail);
    end;
    Note(Queue[Head]);
    inc(Head);
  end;
  Show('queue');

  { The tail wraps to 0 and overwrites the head. }
  for Turn := 1 to 9 do
  begin
    Head := Next and 1;
    Tail := 254 + Next and 1;
    if Head < Tail then
    begin
      Note(Queue[Head]);
      Tail := byte(Tail + 1);
      Queue[Tail] := Next;
      Note(Queue[Head]);
      Tail := byte(Tail + 1);
      Queue[Tail] := Next;
      Note(Queue[Head]);
    end;
  end;
  Show('wrapped queue');

  for Turn := 1 to 20 do
  begin
    Head := Next and 3;
    Tail := Next and 3;
    if Head <= Tail then
    begin
      Note(Queue[Head]);
      Queue[Tail] := Next;
      Note(Queue[Head]);
    end;
  end;
  Show('empty queue');
end;

procedure Grids;
var
  X, Y, Turn: byte;
begin
  for Turn := 1 to 3 do
  begin
    for Y := 0 to 4 do for X := 0 to 7 do Small[Y, X] := Next;
    for Y := 0 to 19 do for X := 0 to 29 do Large[Y, X] := byte(Large[Y, X] + Turn);
    for Y := 1 to 18 do for X := 0 to 29 do Large[Y, X] := Large[Y - 1, X] xor Next;
    for Y := 0 to 4 do for X := 1 to 7 do Small[Y, X] := Small[Y, X] shr 1;
    for Y := 0 to 4 do for X := 0 to 7 do Small[Y, X] := Small[Y, X] xor X;
    for Y := 0 to 4 do
      for X := 0 to 7 do
      begin
        if Small[Y, X] > 200 then break;
        Note(Small[Y, X]);
      end;
    for Y := 19 downto 0 do for X := 0 to 29 do Note(Large[Y, X]);
    X := Next mod 30;
    Y := Next mod 20;
    if odd(Next) then Large[Y, X] := 1;
    if odd(Next) then Large[Y, X] := Large[Y, X] xor 2;
    if Next > 99 then Note(Large[Y, X]);
  end;
  Show('grids');
end;

procedure Signs;
var
  Turn: byte;
  Value, Way: smallint;
  Tiny: shortint;
begin
  for Turn := 0 to 255 do
  begin
    Value := smallint(Next * 256 + Turn);
    Tiny := shortint(Turn);
    if odd(Next) then Way := 1 else if odd(Next) then Way := -1 else Way := 0;
    Note(word(smallint(Value * Way)));
    Note(word(Tiny * Way));
    Note(word(Value div 4));
    Note(word((Value xor 85) div 4));
    Note(word((Value or 3) div 4));
    Note(word((Value and -9) div 4));
    Note(word(Value div 10));
    Note(word(Tiny div 3));
    Note(ord(Turn div 12 < 5) + 2 * ord(Tiny div 8 < -3) + 4 * ord(Tiny div 8 < 0) + 8 * ord(Turn div 16 < 15));
    if (Turn >= 3) and (Turn < 7) then Note(1);
    if Turn in [250..255] then Note(2);
    if (Turn shr 2) and 1 <> 0 then Note(3);
    if (Tiny < 0) or (Tiny > 0) then Note(4);
  end;
  Show('signs');
end;

procedure Bounds;
type
  TBody = record
    X, Step, Carry, Fuel, Wrapped: smallint;
  end;
var
  Bodies: array[0..3] of TBody;
  Seen: set of 0..28;
  Turn, Which: byte;
  Rest: smallint;
begin
  Seen := [];
  fillchar(Bodies, sizeof(Bodies), 0);
  for Turn := 0 to 199 do
    with Bodies[Turn and 3] do
    begin
      Step := Next mod 64 - 20;
      X := X + Step;
      if (X < 0) or (X > 250) then X := X - Step;
      Carry := Carry + Next;
      Note(word(Carry div 8));
      if Next > 9 then Carry := Carry mod 8;
      if Fuel + Step <= 250 then Fuel := Fuel + Step;
      Wrapped := Wrapped + Step;
      if Wrapped < 0 then Wrapped := Wrapped + 200 else if Wrapped >= 200 then Wrapped := Wrapped - 200;
      Note(word(X + Carry + Fuel + Wrapped));
      Rest := smallint(Fuel * (Next and 31));
      repeat
        Note(word(Rest mod 10));
        Rest := Rest div 10;
      until Rest = 0;
      Which := Next mod 29;
      if Which in Seen then exclude(Seen, Which) else include(Seen, Which);
      Note(ord(Next mod 40 in Seen) + 2 * ord(Seen >= [3, 27]));
    end;
  Show('bounds');
end;

procedure Countdowns;
var
  Left, Wait, Long: byte;
  Turn: word;
begin
  Left := 0;
  Wait := 3;
  Long := 0;
  for Turn := 1 to 400 do
  begin
    if Left = 0 then Left := 128;
    dec(Left);
    if Wait > 0 then dec(Wait) else Wait := Next and 7;
    if Long = 0 then Long := 200;
    dec(Long);
    Note(Left + Wait + Long);
  end;
  Show('countdowns');
end;

procedure Limit(var Value: smallint; Least, Most: smallint);
begin
  if Value < Least then Value := Least;
  if Value > Most then Value := Most;
end;

procedure Runs;
const
  Widths: array[0..3] of byte = (1, 4, 2, 9);
var
  Spots: array[1..5] of record X, Y: smallint end;
  Turn, From, Width, I, Run: byte;
begin
  fillchar(Spots, sizeof(Spots), 0);
  for Turn := 1 to 250 do
  begin
    From := Next and 127;
    Width := Widths[Next and 3];
    for I := From to From + Width - 1 do Note(I);
    Width := Next and 3;
    for I := From + 1 to From + Width do Note(I);
    From := 250 + Next and 3;
    Note(ord(byte(From + Widths[Turn and 3] - 1) < From));
    Run := 0;
    while (Run < 9) and (Queue[Turn + Run and 3] > 60) do inc(Run);
    if Run > 0 then Note(Run);
    with Spots[1 + Turn mod 5] do
    begin
      X := X + Next - 120;
      Y := Y + Next * 2 - 250;
      Limit(X, 8, 240);
      Limit(Y, -300, 300);
      Note(word(X + Y));
    end;
  end;
  Show('runs');
end;

begin
  Seed := 19;
  Queues;
  Grids;
  Signs;
  Bounds;
  Countdowns;
  Runs;
end.
