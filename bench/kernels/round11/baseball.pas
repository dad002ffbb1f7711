{ Simulates baseball games pitch by pitch for a season mode, moving the runners and keeping the batting averages. }
program Baseball;
{$I ../port.inc}
type
  TOutcome = (StrikeOut, Walk, FlyOut, GroundOut, BaseHit, TwoBagger, HomeRun);
  TBatter = record
    Eye, Contact, Muscle, Legs: byte;
    AtBats, Hits, BattedIn: byte;
    Average: word;
  end;
  PBatter = ^TBatter;
  TTeam = record
    LineUp: array[1..9] of TBatter;
    Up, Runs, Wins, Control: byte;
    Pitches: word;
  end;
  PTeam = ^TTeam;
var
  Teams: array[boolean] of TTeam;
  Batting, Fielding: PTeam;
  OnBase: array[1..3] of PBatter;
  Outs: byte;

function FacePitcher(const B: TBatter): TOutcome;
var
  Balls, Strikes: byte;
  InZone, Swings: boolean;
  Carry: word;
begin
  Balls := 0;
  Strikes := 0;
  repeat
    Inc(Fielding^.Pitches);
    InZone := Rand + Fielding^.Pitches div 4 < Fielding^.Control;
    if InZone then Swings := Rand < 150 + Strikes * 40
    else Swings := Rand > B.Eye;
    if Swings and (Rand < B.Contact) then
    begin
      Carry := Rand * (B.Muscle shr 1) shr 7;
      case Carry of
        0..59: Exit(GroundOut);
        60..94: Exit(BaseHit);
        95..154: Exit(FlyOut);
        155..184: Exit(TwoBagger);
      else
        Exit(HomeRun);
      end;
    end;
    if Swings or InZone then Inc(Strikes) else Inc(Balls);
  until (Balls = 4) or (Strikes = 3);
  if Balls = 4 then Result := Walk else Result := StrikeOut;
end;

procedure PlateAppearance;
var
  Man: PBatter;
  Outcome: TOutcome;

  procedure Score;
  begin
    Inc(Batting^.Runs);
    Inc(Man^.BattedIn);
  end;

  procedure Advance(Bases: byte);
  var
    From: byte;
  begin
    for From := 3 downto 1 do
      if OnBase[From] <> nil then
      begin
        if (From + Bases > 3) or ((From + Bases = 3) and (Rand < OnBase[From]^.Legs)) then Score
        else OnBase[From + Bases] := OnBase[From];
        OnBase[From] := nil;
      end;
  end;

  procedure ForceRunners;
  var
    Open: byte;
  begin
    Open := 1;
    while (Open < 3) and Assigned(OnBase[Open]) do Inc(Open);
    if Assigned(OnBase[Open]) then Score;
    while Open > 1 do
    begin
      OnBase[Open] := OnBase[Open - 1];
      Dec(Open);
    end;
    OnBase[1] := Man;
  end;

begin
  with Batting^ do
  begin
    Up := Up mod 9 + 1;
    Man := @LineUp[Up];
  end;
  Outcome := FacePitcher(Man^);
  if Outcome in [StrikeOut, FlyOut, GroundOut] then Inc(Outs);
  case Outcome of
    Walk: ForceRunners;
    GroundOut:
      if Assigned(OnBase[1]) and (Rand > Man^.Legs) then
      begin
        OnBase[1] := nil;
        Inc(Outs);
      end
      else if Outs < 3 then Advance(1);
    BaseHit, TwoBagger:
      begin
        Advance(Ord(Outcome) - Ord(GroundOut));
        OnBase[Ord(Outcome) - Ord(GroundOut)] := Man;
      end;
    HomeRun:
      begin
        Advance(4);
        Score;
      end;
  end;
  if Outcome <> Walk then
    with Man^ do
    begin
      Inc(AtBats);
      if Outcome >= BaseHit then Inc(Hits);
      Average := word(Hits) * 1000 div AtBats;
    end;
end;

procedure PlayGame;
var
  Inning, Base: byte;
  AtHome: boolean;
begin
  for AtHome := False to True do
    with Teams[AtHome] do
    begin
      Runs := 0;
      Pitches := 0;
      Up := 0;
    end;
  for Inning := 1 to 9 do
    for AtHome := False to True do
    begin
      Batting := @Teams[AtHome];
      Fielding := @Teams[not AtHome];
      Outs := 0;
      for Base := 1 to 3 do OnBase[Base] := nil;
      while Outs < 3 do PlateAppearance;
    end;
  Inc(Teams[Teams[True].Runs >= Teams[False].Runs].Wins);
end;

var
  Game, N: byte;
  Side: boolean;
begin
  for Side := False to True do
  begin
    Teams[Side].Control := 140 + Rand and 31;
    for N := 1 to 9 do
      with Teams[Side].LineUp[N] do
      begin
        Eye := 150 + Rand and 63;
        Contact := 100 + Rand and 63;
        Muscle := 150 + Rand and 63;
        Legs := 60 + Rand and 127;
      end;
  end;
  for Game := 1 to 5 do
  begin
    StartCount;
    PlayGame;
    StopCount;
    for Side := False to True do
      with Teams[Side] do
      begin
        Mix(Runs);
        Mix(Wins);
        for N := 1 to 9 do MixWord(LineUp[N].Average + LineUp[N].BattedIn);
      end;
  end;
  Finish;
end.
