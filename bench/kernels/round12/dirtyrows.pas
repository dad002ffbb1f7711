{ Draws frames, gauges and labels on a shadow screen, then packs the changed spans into PPU upload packets. }
program DirtyRows;
{$I ../port.inc}
const
  Rows = 20;
  Budget = 150;
type
  TLabel = string[11];
const
  Labels: array[0..3] of TLabel = ('LIFE', 'MAGIC POWER', 'FUEL', 'SHIELDS');
var
  Shadow: array[0..Rows * 32 - 1] of byte;
  First, Last: array[0..Rows - 1] of byte;
  Packets: array[0..191] of byte;
  Used, NextRow: byte;
  Frame, PX, PY, Level, I: byte;

procedure Put(X, Y, Tile: byte);
var
  At: word;
begin
  At := Y * 32 + X;
  if Shadow[At] <> Tile then
  begin
    Shadow[At] := Tile;
    if X < First[Y] then First[Y] := X;
    if X > Last[Y] then Last[Y] := X;
  end;
end;

procedure Strip(X, Y, Width, LeftTile, Middle, RightTile: byte);
var
  K: byte;
begin
  Put(X, Y, LeftTile);
  for K := 1 to Width - 2 do
    Put(X + K, Y, Middle);
  Put(X + Width - 1, Y, RightTile);
end;

procedure Box(X, Y, Width, Height: byte);
var
  K: byte;
begin
  Strip(X, Y, Width, $80, $81, $82);
  for K := 1 to Height - 2 do
    Strip(X, Y + K, Width, $83, $20, $84);
  Strip(X, Y + Height - 1, Width, $85, $86, $87);
end;

procedure Print(X, Y: byte; const Words: TLabel);
var
  K: byte;
begin
  for K := 1 to Length(Words) do
    Put(X + K - 1, Y, ord(Words[K]));
end;

procedure Gauge(X, Y, Amount: byte);
var
  K: byte;
begin
  for K := 0 to 7 do
    if Amount >= 8 then
    begin
      Put(X + K, Y, $98);
      dec(Amount, 8);
    end
    else
    begin
      Put(X + K, Y, $90 + Amount);
      Amount := 0;
    end;
end;

procedure Emit(B: byte);
begin
  Packets[Used] := B;
  inc(Used);
end;

procedure PackRow(Y: byte);
var
  Start, Address: word;
  Count, K: byte;
  Same: boolean;
begin
  Start := Y * 32 + First[Y];
  Address := $2040 + Start;
  Count := Last[Y] - First[Y] + 1;
  Emit(hi(Address));
  Emit(lo(Address));
  K := 1;
  while (K < Count) and (Shadow[Start + K] = Shadow[Start]) do
    inc(K);
  Same := K = Count;
  if Same then
  begin
    Emit(Count or $40);
    Emit(Shadow[Start]);
  end
  else
  begin
    Emit(Count);
    for K := 0 to Count - 1 do
      Emit(Shadow[Start + K]);
  end;
  First[Y] := 255;
  Last[Y] := 0;
end;

procedure Flush;
var
  Seen: byte;
begin
  Used := 0;
  Seen := 0;
  repeat
    if First[NextRow] <= Last[NextRow] then PackRow(NextRow);
    NextRow := (NextRow + 1) mod Rows;
    inc(Seen);
  until (Seen = Rows) or (Used >= Budget);
  Emit(0);
end;

procedure Panel(X, Y, Amount: byte);
var
  Which: byte;
begin
  Which := Amount and 3;
  Box(X, Y, 14, 5 + Which);
  Print(X + 7 - Length(Labels[Which]) div 2, Y + 1, Labels[Which]);
  Gauge(X + 1, Y + 3, Amount);
  Put(X + 11, Y + 3, ord('0') + Amount div 10);
  Put(X + 12, Y + 3, ord('0') + Amount mod 10);
end;

begin
  FillChar(First, SizeOf(First), 255);
  for Frame := 1 to 40 do
  begin
    PX := Rand mod 18;
    PY := Rand mod 12;
    Level := Rand mod 65;
    StartCount;
    Panel(PX, PY, Level);
    Flush;
    StopCount;
    for I := 0 to Used - 1 do
      Mix(Packets[I]);
  end;
  Finish;
end.
