{ A hockey manager's season: fixtures, simulated matches, a sorted league table and its lines of text. }
program League;
{$I ../port.inc}
const
  TeamCount = 8;
  Names: array[1..TeamCount] of string[9] = ('OTTERS', 'COMETS', 'IRONSIDES', 'YETIS', 'HARRIERS', 'MAMMOTHS',
    'FOXES', 'PILOTS');
type
  TOutcome = (Won, Drawn, Lost);
  TTeam = record
    Id, Attack, Defence, Morale: integer;
    Results: array[TOutcome] of integer;
    Scored, Conceded: integer;
    Form: string[4];
  end;
  TLine = string[30];
var
  Teams: array[1..TeamCount] of TTeam;
  Screen: array[1..TeamCount] of TLine;
  Seed, Week, I, J: integer;

function Roll(Limit: integer): integer;
begin
  Seed := (Seed * 9 + 43) mod 2048;
  Roll := Seed div 4 mod Limit;
end;

function Points(const T: TTeam): integer;
begin
  Points := 2 * T.Results[Won] + T.Results[Drawn];
end;

function Difference(const T: TTeam): integer;
begin
  Difference := T.Scored - T.Conceded;
end;

function Find(Id: integer): integer;
begin
  Result := 1;
  while Teams[Result].Id <> Id do Result := Result + 1;
end;

function Goals(const Forwards, Backs: TTeam; Bonus: integer): integer;
var
  Attempt, Edge: integer;
begin
  Result := 0;
  Edge := 25 + (Forwards.Attack + Forwards.Morale + Bonus - Backs.Defence) div 3;
  for Attempt := 1 to 8 do
    if Roll(100) < Edge then Result := Result + 1;
end;

procedure Note(var T: TTeam; Own, Against: integer);
const
  Letters: array[TOutcome] of char = ('W', 'D', 'L');
var
  Outcome: TOutcome;
begin
  if Own > Against then Outcome := Won
  else if Own = Against then Outcome := Drawn
  else Outcome := Lost;
  with T do
  begin
    inc(Results[Outcome]);
    Scored := Scored + Own;
    Conceded := Conceded + Against;
    Morale := Morale div 2 + 2 * (Own - Against);
    if length(Form) = 4 then Delete(Form, 1, 1);
    Form := Form + Letters[Outcome];
  end;
end;

procedure PlayMatch(var Home, Away: TTeam);
var
  HomeGoals, AwayGoals: integer;
begin
  HomeGoals := Goals(Home, Away, 10);
  AwayGoals := Goals(Away, Home, 0);
  Note(Home, HomeGoals, AwayGoals);
  Note(Away, AwayGoals, HomeGoals);
end;

procedure PlayWeek;
var
  Match, A, B: integer;
begin
  for Match := 0 to TeamCount div 2 - 1 do
  begin
    A := Find((Week + Match) mod (TeamCount - 1) + 1);
    if Match = 0 then B := Find(TeamCount)
    else B := Find((Week + TeamCount - 1 - Match) mod (TeamCount - 1) + 1);
    if odd(Week) then PlayMatch(Teams[A], Teams[B]) else PlayMatch(Teams[B], Teams[A]);
  end;
end;

function Above(const A, B: TTeam): boolean;
begin
  if Points(A) <> Points(B) then Above := Points(A) > Points(B)
  else if Difference(A) <> Difference(B) then Above := Difference(A) > Difference(B)
  else Above := Names[A.Id] < Names[B.Id];
end;

procedure SortTable;
var
  Spare: TTeam;
  Best: integer;
begin
  for I := 1 to TeamCount - 1 do
  begin
    Best := I;
    for J := I + 1 to TeamCount do
      if Above(Teams[J], Teams[Best]) then Best := J;
    if Best <> I then
    begin
      Spare := Teams[I];
      Teams[I] := Teams[Best];
      Teams[Best] := Spare;
    end;
  end;
end;

function Number(Value, Width: integer): TLine;
var
  Negative: boolean;
begin
  Negative := Value < 0;
  Value := abs(Value);
  Result := '';
  repeat
    Result := chr(48 + Value mod 10) + Result;
    Value := Value div 10;
  until Value = 0;
  if Negative then Result := '-' + Result;
  while length(Result) < Width do Result := ' ' + Result;
end;

procedure WriteTable;
var
  Line: TLine;
begin
  for I := 1 to TeamCount do
  begin
    Line := Number(I, 1) + ' ' + Names[Teams[I].Id];
    while length(Line) < 12 do Line := Line + '.';
    Screen[I] := Line + Number(Difference(Teams[I]), 4) + Number(Points(Teams[I]), 3) + ' ' + Teams[I].Form;
  end;
end;

begin
  Seed := Rand * 8;
  for I := 1 to TeamCount do
  begin
    Teams[I].Id := I;
    Teams[I].Attack := 40 + Rand mod 50;
    Teams[I].Defence := 40 + Rand mod 50;
  end;
  for Week := 0 to 9 do
  begin
    StartCount;
    PlayWeek;
    SortTable;
    WriteTable;
    StopCount;
    for I := 1 to TeamCount do
      for J := 1 to length(Screen[I]) do Mix(ord(Screen[I][J]));
  end;
  Finish;
end.
