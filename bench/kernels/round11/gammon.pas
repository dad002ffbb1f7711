{ Two computer players play backgammon, trying every legal move for each die and weighing blots against made points. }
program Gammon;
{$I ../port.inc}
const
  Bar = 25;
  Off = 0;
type
  { Each side counts the points from its own home, so its point P is the other's 25 - P. }
  TSide = record
    Men: array[Off..Bar] of byte;
    Pips: word;
    Hits: byte;
  end;
var
  Red, Ivory: TSide;

procedure SetOut(var Side: TSide);
var
  P: byte;
begin
  for P := Off to Bar do
    Side.Men[P] := 0;
  Side.Men[24] := 2;
  Side.Men[13] := 5;
  Side.Men[8] := 3;
  Side.Men[6] := 5;
  Side.Pips := 167;
end;

function Rearmost(const Side: TSide): byte;
begin
  Result := Bar;
  while (Result > Off) and (Side.Men[Result] = 0) do
    Dec(Result);
end;

procedure PlayDie(var Us, Them: TSide; Die: byte);
var
  Back, Danger: byte;

  function Landing(From: byte): byte;
  begin
    if From > Die then
      Result := From - Die
    else
      Result := Off;
  end;

  function Legal(From: byte): boolean;
  begin
    if Us.Men[From] = 0 then
      Result := False
    else if (Back = Bar) and (From <> Bar) then
      Result := False
    else if From > Die then
      Result := Them.Men[Bar - (From - Die)] < 2
    else
      Result := (Back <= 6) and ((From = Die) or (From = Back));
  end;

  function Safety: integer;
  var
    P: byte;
    Run: byte;
  begin
    Result := Us.Men[Off] * 10;
    Run := 0;
    for P := 1 to 24 do
      case Us.Men[P] of
        0:
          Run := 0;
        1:
          begin
            Run := 0;
            if P > Danger then
              Dec(Result, (30 - P) shr 1);
          end;
        2..4:
          begin
            Inc(Run);
            Inc(Result, 4 + Run * 2);
          end;
      else
        Inc(Run);
        Inc(Result, Run);
      end;
  end;

var
  From, Dest, Choice: byte;
  Value, Best: integer;
begin
  Back := Rearmost(Us);
  Danger := Bar - Rearmost(Them);
  Choice := Off;
  Best := -32767;
  for From := Back downto 1 do
    if Legal(From) then
    begin
      Dest := Landing(From);
      Dec(Us.Men[From]);
      Inc(Us.Men[Dest]);
      Value := Safety + From div 4;
      if (Dest <> Off) and (Them.Men[Bar - Dest] = 1) then
        Inc(Value, Dest);
      Inc(Us.Men[From]);
      Dec(Us.Men[Dest]);
      if Value > Best then
      begin
        Best := Value;
        Choice := From;
      end;
    end;
  if Choice = Off then
    Exit;
  Dest := Landing(Choice);
  Dec(Us.Men[Choice]);
  Inc(Us.Men[Dest]);
  Dec(Us.Pips, Choice - Dest);
  if (Dest <> Off) and (Them.Men[Bar - Dest] = 1) then
  begin
    Them.Men[Bar - Dest] := 0;
    Inc(Them.Men[Bar]);
    Inc(Them.Pips, Dest);
    Inc(Us.Hits);
  end;
end;

procedure Roll(var Us, Them: TSide);
var
  First, Second, Pair: byte;
begin
  First := Rand mod 6 + 1;
  Second := Rand mod 6 + 1;
  for Pair := 0 to Ord(First = Second) do
  begin
    PlayDie(Us, Them, First);
    PlayDie(Us, Them, Second);
  end;
end;

procedure Report(const Side: TSide);
var
  P: byte;
begin
  for P := Off to Bar do
    Mix(Side.Men[P]);
  MixWord(Side.Pips);
  Mix(Side.Hits);
end;

var
  Turn: byte;
begin
  SetOut(Red);
  SetOut(Ivory);
  for Turn := 1 to 20 do
  begin
    StartCount;
    Roll(Red, Ivory);
    Roll(Ivory, Red);
    StopCount;
    Report(Red);
    Report(Ivory);
  end;
  Finish;
end.
