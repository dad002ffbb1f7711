{ A high-score table: initials are entered with the pad, a player's older and lower entry
  is dropped, and the table is laid out as lines of text. }
program HiScore;
{$I ../port.inc}
const
  Places = 8;
  Alphabet: string[28] = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ.-';
type
  TName = string[3];
  TLine = string[24];
  TKey = (KeyUp, KeyDown, KeyA, KeyB);
  TEntry = record
    Name: TName;
    Points: longint;
    Stage: integer;
  end;
var
  Table: array[1..Places] of TEntry;
  Used: integer;
  Page: array[1..Places] of TLine;
  Keys: array[1..10] of TKey;
  Latest: TEntry;
  Game, N, K: integer;

function EnterName: TName;
var
  I, Letter: integer;
begin
  Result := '';
  Letter := 1;
  for I := 1 to 10 do
    case Keys[I] of
      KeyUp: Letter := Letter mod Length(Alphabet) + 1;
      KeyDown:
        if Letter = 1 then
          Letter := Length(Alphabet)
        else
          Letter := Letter - 1;
      KeyA:
        if Length(Result) < 3 then
          Result := Result + Alphabet[Letter];
      KeyB:
        if Result <> '' then
          Delete(Result, Length(Result), 1);
    end;
  while Length(Result) < 3 do
    Result := Result + '.';
end;

procedure Submit(const E: TEntry);
var
  I, J: integer;
begin
  for I := 1 to Used do
    if Table[I].Name = E.Name then
    begin
      if Table[I].Points >= E.Points then
        exit;
      for J := I to Used - 1 do
        Table[J] := Table[J + 1];
      Used := Used - 1;
      break;
    end;
  I := 1;
  while (I <= Used) and (Table[I].Points >= E.Points) do
    I := I + 1;
  if I > Places then
    exit;
  if Used < Places then
    Used := Used + 1;
  for J := Used downto I + 1 do
    Table[J] := Table[J - 1];
  Table[I] := E;
end;

function Suffix(Place: integer): TName;
begin
  case Place of
    1: Suffix := 'ST';
    2: Suffix := 'ND';
    3: Suffix := 'RD';
  else
    Suffix := 'TH';
  end;
end;

procedure LayOut;
var
  I: integer;
  Digits: string[8];
begin
  for I := 1 to Used do
    with Table[I] do
    begin
      Str(Points, Digits);
      while Length(Digits) < 6 do
        Digits := '0' + Digits;
      Page[I] := Chr(Ord('0') + I) + Suffix(I) + ' ' + Name + ' ' + Digits + ' ';
      Page[I] := Page[I] + Chr(Ord('1') + Stage div 4) + '-' + Chr(Ord('1') + Stage mod 4);
    end;
end;

begin
  for Game := 1 to 20 do
  begin
    for N := 1 to 10 do
      Keys[N] := TKey(Rand mod 4);
    Latest.Points := longint(RandWord) * 5;
    Latest.Stage := Rand mod 32;
    StartCount;
    Latest.Name := EnterName;
    Submit(Latest);
    LayOut;
    StopCount;
    for N := 1 to Used do
      for K := 1 to Length(Page[N]) do
        Mix(Ord(Page[N][K]));
  end;
  Finish;
end.
