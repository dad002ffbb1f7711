{ A dice game's computer player: scores five dice in twelve boxes, and picks the dice to keep and the box to fill. }
program YachtDice;
{$I ../port.inc}
type
  TFace = 1..6;
  TDice = array[1..5] of TFace;
  TBox = (Ones, Twos, Threes, Fours, Fives, Sixes, FullHouse, FourAlike, SmallRun, LargeRun, Choice, Yacht);
  TBoxes = set of TBox;
  TKeep = set of 1..5;
  TPlayer = record
    Free: TBoxes;
    Upper, Total: integer;
  end;
const
  Par: array[TBox] of integer = (2, 5, 8, 11, 14, 17, 12, 12, 14, 16, 22, 8);
var
  Players: array[1..2] of TPlayer;
  Dice: TDice;
  Cup: array[1..15] of TFace;
  Counts: array[TFace] of integer;
  Drawn, Round, Who, I: integer;

procedure CountFaces;
var
  N: integer;
begin
  for N := 1 to 6 do Counts[N] := 0;
  for N := 1 to 5 do Counts[Dice[N]] := Counts[Dice[N]] + 1;
end;

function Sum: integer;
var
  N: integer;
begin
  Result := 0;
  for N := 1 to 5 do Result := Result + Dice[N];
end;

function Commonest: TFace;
var
  F: TFace;
begin
  Result := 6;
  for F := 5 downto 1 do
    if Counts[F] > Counts[Result] then Result := F;
end;

function HasGroup(Size: integer): boolean;
var
  F: TFace;
begin
  Result := false;
  for F := 1 to 6 do
    if Counts[F] = Size then Result := true;
end;

function LongestRun: integer;
var
  F, Run: integer;
begin
  Result := 0;
  Run := 0;
  for F := 1 to 6 do
  begin
    if Counts[F] > 0 then Run := Run + 1 else Run := 0;
    if Run > Result then Result := Run;
  end;
end;

function Points(Box: TBox): integer;
begin
  Result := 0;
  case Box of
    Ones..Sixes: Result := Counts[ord(Box) + 1] * (ord(Box) + 1);
    FullHouse: if HasGroup(3) and HasGroup(2) then Result := 25;
    FourAlike: if Counts[Commonest] >= 4 then Result := Sum;
    SmallRun: if LongestRun >= 4 then Result := 30;
    LargeRun: if LongestRun = 5 then Result := 40;
    Choice: Result := Sum;
    Yacht: if HasGroup(5) then Result := 50;
  end;
end;

function BestBox(Free: TBoxes; var Margin: integer): TBox;
var
  Box: TBox;
  Gain: integer;
begin
  Margin := -100;
  Result := Ones;
  for Box := Low(TBox) to High(TBox) do
    if Box in Free then
    begin
      Gain := Points(Box) - Par[Box];
      if Gain > Margin then
      begin
        Margin := Gain;
        Result := Box;
      end;
    end;
end;

function ChooseKeep(Free: TBoxes): TKeep;
var
  Seen: set of TFace;
  Margin, N: integer;
  Face: TFace;
begin
  BestBox(Free, Margin);
  if Margin >= 13 then exit([1..5]);
  Result := [];
  if (LongestRun >= 3) and (Free * [SmallRun, LargeRun] <> []) then
  begin
    Seen := [1, 6];
    for N := 1 to 5 do
      if not (Dice[N] in Seen) then
      begin
        Seen := Seen + [Dice[N]];
        Result := Result + [N];
      end;
  end
  else
  begin
    Face := Commonest;
    for N := 1 to 5 do
      if Dice[N] = Face then Result := Result + [N];
  end;
end;

procedure Throw(Keep: TKeep);
var
  N, K: integer;
  Held: TFace;
begin
  for N := 1 to 5 do
    if not (N in Keep) then
    begin
      Drawn := Drawn + 1;
      Dice[N] := Cup[Drawn];
    end;
  for N := 2 to 5 do
  begin
    Held := Dice[N];
    K := N;
    while (K > 1) and (Dice[K - 1] > Held) do
    begin
      Dice[K] := Dice[K - 1];
      K := K - 1;
    end;
    Dice[K] := Held;
  end;
  CountFaces;
end;

procedure TakeTurn(var P: TPlayer);
var
  Box: TBox;
  Margin, Scored: integer;
begin
  Drawn := 0;
  Throw([]);
  Throw(ChooseKeep(P.Free));
  Throw(ChooseKeep(P.Free));
  Box := BestBox(P.Free, Margin);
  Scored := Points(Box);
  P.Free := P.Free - [Box];
  P.Total := P.Total + Scored;
  if Box <= Sixes then
  begin
    if (P.Upper < 63) and (P.Upper + Scored >= 63) then P.Total := P.Total + 35;
    P.Upper := P.Upper + Scored;
  end;
end;

begin
  for Round := 0 to 23 do
    for Who := 1 to 2 do
    begin
      if Round mod 12 = 0 then
      begin
        Players[Who].Free := [Ones..Yacht];
        Players[Who].Upper := 0;
      end;
      for I := 1 to 15 do Cup[I] := Rand mod 6 + 1;
      StartCount;
      TakeTurn(Players[Who]);
      StopCount;
      MixWord(Players[Who].Total);
      for I := 1 to 5 do Mix(Dice[I]);
    end;
  Finish;
end.
