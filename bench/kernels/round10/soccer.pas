{ Five-a-side football: the nearest player chases the ball, the others keep formation, and the carrier passes or shoots. }
program Soccer;
{$I ../port.inc}
const
  PitchW = 480;
  PitchH = 200;
  Nobody = -1;
  HomeX: array[0..4] of integer = (20, 120, 120, 250, 300);
  HomeY: array[0..4] of integer = (100, 55, 145, 70, 130);
type
  TPlayer = record
    X, Y: integer;
    Team, Role, Stunned: byte;
  end;
var
  Players: array[0..9] of TPlayer;
  Ball: record
    X, Y, DX, DY: integer;
  end;
  Chaser, Goals: array[0..1] of integer;
  Owner, Frame, N: integer;

function Distance(const P: TPlayer; ToX, ToY: integer): integer;
var
  A, B: integer;
begin
  A := abs(P.X - ToX);
  B := abs(P.Y - ToY);
  if A > B then Distance := A + B div 2 else Distance := B + A div 2;
end;

procedure RunTo(var P: TPlayer; ToX, ToY, Speed: integer);
begin
  if P.X < ToX - Speed then P.X := P.X + Speed
  else if P.X > ToX + Speed then P.X := P.X - Speed;
  if P.Y < ToY - Speed then P.Y := P.Y + Speed
  else if P.Y > ToY + Speed then P.Y := P.Y - Speed;
end;

procedure CentreBall;
begin
  Ball.X := PitchW div 2;
  Ball.Y := PitchH div 2;
  Ball.DX := 0;
  Ball.DY := 0;
  Owner := Nobody;
end;

procedure Kick(ToX, ToY: integer);
begin
  Ball.DX := (ToX - Ball.X) div 8;
  Ball.DY := (ToY - Ball.Y) div 8;
  Players[Owner].Stunned := 6;
  Owner := Nobody;
end;

procedure PickChasers;
var
  I, D: integer;
  Best: array[0..1] of integer;
begin
  Best[0] := 9999;
  Best[1] := 9999;
  for I := 0 to 9 do
    with Players[I] do
      if Stunned = 0 then
      begin
        D := Distance(Players[I], Ball.X, Ball.Y);
        if D < Best[Team] then
        begin
          Best[Team] := D;
          Chaser[Team] := I;
        end;
      end;
end;

procedure Carry(var P: TPlayer);
var
  GoalX, I, Mate, Merit, BestMerit, Rival: integer;
begin
  if P.Team = 0 then GoalX := PitchW else GoalX := 0;
  RunTo(P, GoalX, PitchH div 2, 2);
  Ball.X := P.X;
  Ball.Y := P.Y;
  Rival := Chaser[1 - P.Team];
  if abs(GoalX - P.X) < 90 then
    Kick(GoalX * 2 - P.X, 68 + Rand and 63)
  else if Distance(Players[Rival], P.X, P.Y) < 24 then
  begin
    Mate := Owner;
    BestMerit := -9999;
    for I := P.Team * 5 to P.Team * 5 + 4 do
      if I <> Owner then
      begin
        Merit := Distance(Players[Rival], Players[I].X, Players[I].Y) - abs(GoalX - Players[I].X);
        if Merit > BestMerit then
        begin
          BestMerit := Merit;
          Mate := I;
        end;
      end;
    Kick(Players[Mate].X, Players[Mate].Y);
  end;
end;

procedure MovePlayers;
var
  I, SpotX: integer;
begin
  for I := 0 to 9 do
    with Players[I] do
      if Stunned > 0 then dec(Stunned)
      else if I = Owner then Carry(Players[I])
      else if I = Chaser[Team] then
      begin
        RunTo(Players[I], Ball.X, Ball.Y, 3);
        if (Distance(Players[I], Ball.X, Ball.Y) < 8) and (Rand < 160) then
        begin
          if Owner <> Nobody then Players[Owner].Stunned := 10;
          Owner := I;
        end;
      end
      else
      begin
        if Team = 0 then SpotX := HomeX[Role] else SpotX := PitchW - HomeX[Role];
        if Role > 0 then SpotX := SpotX + (Ball.X - PitchW div 2) div 4;
        RunTo(Players[I], SpotX, (HomeY[Role] + Ball.Y) div 2, 2);
      end;
end;

procedure RollBall;
begin
  with Ball do
  begin
    X := X + DX;
    Y := Y + DY;
    DX := DX * 7 div 8;
    DY := DY * 7 div 8;
    if (Y < 0) or (Y > PitchH) then DY := -DY;
    if (X < 0) or (X > PitchW) then
    begin
      if abs(Y - PitchH div 2) < 24 then inc(Goals[ord(X < 0)]);
      CentreBall;
    end;
  end;
end;

begin
  for N := 0 to 9 do
    with Players[N] do
    begin
      Team := N div 5;
      Role := N mod 5;
      X := 110 + Rand;
      Y := 36 + Rand div 2;
    end;
  CentreBall;
  for Frame := 1 to 100 do
  begin
    StartCount;
    PickChasers;
    MovePlayers;
    if Owner = Nobody then RollBall;
    StopCount;
    MixWord(word(Ball.X));
    for N := 0 to 9 do MixWord(word(Players[N].X + Players[N].Y));
  end;
  Mix(Goals[0]);
  Mix(Goals[1]);
  Finish;
end.
