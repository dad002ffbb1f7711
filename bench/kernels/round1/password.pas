{ Packs a saved game into a 20-letter password, with a check sum and a running key, and
  reads it back, sometimes with a letter mistyped. }
program Password;
{$I ../port.inc}
const
  Symbols = 20;
  Letters: array[0..31] of char = 'BCDFGHJKLMNPQRSTVWXYZ0123456789?';
type
  TSave = record
    World, Lives, Hearts: byte;
    Gold, Quests: word;
    Items: array[0..7] of byte;
  end;
var
  Saved, Loaded: TSave;
  Code: array[0..Symbols - 1] of byte;
  Typed: array[0..Symbols - 1] of char;
  Slot, BitsLeft: byte;
  Pass, N, Salt: byte;
  Good: boolean;

procedure Rewind;
begin
  Slot := 2;
  BitsLeft := 5;
end;

procedure PutBits(Value, Count: byte);
begin
  repeat
    Code[Slot] := (Code[Slot] shr 1) or ((Value and 1) shl 4);
    Value := Value shr 1;
    dec(BitsLeft);
    if BitsLeft = 0 then
    begin
      inc(Slot);
      BitsLeft := 5;
    end;
    dec(Count);
  until Count = 0;
end;

function GetBits(Count: byte): byte;
var
  Mask: byte;
begin
  Result := 0;
  Mask := 1;
  repeat
    if odd(Code[Slot]) then
      Result := Result or Mask;
    Code[Slot] := Code[Slot] shr 1;
    Mask := byte(Mask shl 1);
    dec(BitsLeft);
    if BitsLeft = 0 then
    begin
      inc(Slot);
      BitsLeft := 5;
    end;
    dec(Count);
  until Count = 0;
end;

function Digest: byte;
var
  I, Sum: byte;
begin
  Sum := Code[0];
  for I := 2 to Symbols - 1 do
    Sum := byte(RolByte(Sum, 1) + Code[I]);
  Result := (Sum xor (Sum shr 5)) and 31;
end;

procedure Encode(Key: byte);
var
  I: byte;
begin
  FillChar(Code, SizeOf(Code), 0);
  Code[0] := Key;
  Rewind;
  PutBits(Saved.World, 3);
  PutBits(Saved.Lives, 4);
  PutBits(Saved.Hearts, 3);
  PutBits(lo(Saved.Gold), 8);
  PutBits(hi(Saved.Gold), 8);
  PutBits(lo(Saved.Quests), 8);
  PutBits(hi(Saved.Quests), 8);
  for I := 0 to 7 do
    PutBits(Saved.Items[I], 6);
  Code[1] := Digest;
  Typed[0] := Letters[Key];
  for I := 1 to Symbols - 1 do
  begin
    Key := (Key * 5 + Code[I] + 3) and 31;
    Typed[I] := Letters[Key];
  end;
end;

function IndexOf(C: char): byte;
var
  I: byte;
begin
  for I := 0 to 31 do
    if Letters[I] = C then
      exit(I);
  Result := $FF;
end;

function Decode: boolean;
var
  I, Key, Symbol: byte;
begin
  Key := 0;
  for I := 0 to Symbols - 1 do
  begin
    Symbol := IndexOf(Typed[I]);
    if Symbol = $FF then
      exit(false);
    if I = 0 then
      Code[0] := Symbol
    else
      Code[I] := (Symbol - Key * 5 - 3) and 31;
    Key := Symbol;
  end;
  if Code[1] <> Digest then
    exit(false);
  Rewind;
  with Loaded do
  begin
    World := GetBits(3);
    Lives := GetBits(4);
    Hearts := GetBits(3);
    Gold := GetBits(8);
    Gold := Gold or (word(GetBits(8)) shl 8);
    Quests := GetBits(8);
    Quests := Quests or (word(GetBits(8)) shl 8);
    for I := 0 to 7 do
      Items[I] := GetBits(6);
  end;
  Result := true;
end;

begin
  for Pass := 1 to 20 do
  begin
    Saved.World := Rand and 7;
    Saved.Lives := Rand and 15;
    Saved.Hearts := Rand and 7;
    Saved.Gold := RandWord;
    Saved.Quests := RandWord;
    for N := 0 to 7 do
      Saved.Items[N] := Rand and 63;
    Salt := Rand and 31;
    StartCount;
    Encode(Salt);
    StopCount;
    for N := 0 to Symbols - 1 do
      Mix(ord(Typed[N]));
    if Pass and 3 = 0 then
      Typed[Pass - 1] := chr(ord('A') + (Rand and 15));
    StartCount;
    Good := Decode;
    StopCount;
    Mix(ord(Good));
    Mix(Loaded.World + Loaded.Lives + Loaded.Hearts);
    MixWord(Loaded.Gold);
    MixWord(Loaded.Quests);
    for N := 0 to 7 do
      Mix(Loaded.Items[N]);
  end;
  Finish;
end.
