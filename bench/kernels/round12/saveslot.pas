{ Packs a party into a bit stream with a Fletcher sum, then loads it back. }
program SaveSlot;
{$I ../port.inc}
type
  THero = record
    Level: byte;
    Life, Gold: word;
    Bag: array[1..8] of byte;
  end;
  TParty = array[1..4] of THero;
var
  Party, Loaded: TParty;
  Slot: array[0..47] of byte;
  BitPos, Sum: word;
  Pass, H, K: byte;

procedure PutBits(Value: word; Count: byte);
begin
  while Count > 0 do
  begin
    if Odd(Value) then Slot[BitPos shr 3] := Slot[BitPos shr 3] or (1 shl (BitPos and 7));
    Value := Value shr 1;
    inc(BitPos);
    dec(Count);
  end;
end;

function GetBits(Count: byte): word;
var
  B: byte;
begin
  Result := 0;
  for B := 0 to Count - 1 do
  begin
    if Slot[BitPos shr 3] and (1 shl (BitPos and 7)) <> 0 then Result := Result or (1 shl B);
    inc(BitPos);
  end;
end;

function Fletcher(const Data: array of byte): word;
var
  A, B: word;
  I: byte;
begin
  A := 0;
  B := 0;
  for I := 0 to High(Data) do
  begin
    A := A + Data[I];
    if A >= 255 then dec(A, 255);
    B := B + A;
    if B >= 255 then dec(B, 255);
  end;
  Result := B shl 8 or A;
end;

procedure Save(const P: TParty);
var
  I, J: byte;
begin
  FillChar(Slot, SizeOf(Slot), 0);
  BitPos := 0;
  for I := 1 to 4 do
    with P[I] do
    begin
      PutBits(Level, 6);
      PutBits(Life, 10);
      PutBits(Gold, 16);
      for J := 1 to 8 do PutBits(Bag[J], 7);
    end;
  Sum := Fletcher(Slot);
end;

procedure Load(var P: TParty);
var
  I, J: byte;
begin
  if Fletcher(Slot) <> Sum then exit;
  BitPos := 0;
  for I := 1 to 4 do
    with P[I] do
    begin
      Level := GetBits(6);
      Life := GetBits(10);
      Gold := GetBits(16);
      for J := 1 to 8 do Bag[J] := GetBits(7);
    end;
end;

begin
  for Pass := 1 to 8 do
  begin
    for H := 1 to 4 do
    begin
      Party[H].Level := Rand and 63;
      Party[H].Life := RandWord and 1023;
      Party[H].Gold := RandWord;
      for K := 1 to 8 do Party[H].Bag[K] := Rand and 127;
    end;
    StartCount;
    Save(Party);
    Load(Loaded);
    StopCount;
    MixWord(Sum);
    for H := 1 to 4 do
    begin
      MixWord(Loaded[H].Life xor Loaded[H].Gold xor Loaded[H].Level);
      for K := 1 to 8 do Mix(Loaded[H].Bag[K]);
    end;
  end;
  Finish;
end.
