{ A busy diner: guests sit down, order, wait and pay, while two waiters take the most pressing job and the
  kitchen cooks from a queue of tickets. }
program Diner;
{$I ../port.inc}
const
  NumTables = 8;
  HatchX = 16;
  HatchY = 32;
type
  TDish = (Soup, Burger, Salad, Pie, Coffee);
  TOrder = set of TDish;
  TStage = (Empty, Reading, Calling, Waiting, Ready, Eating, Paying);
  TPoint = record
    X, Y: integer;
  end;
  TTable = record
    Place: TPoint;
    Stage: TStage;
    Order: TOrder;
    Timer, Patience: integer;
    Claimed: boolean;
  end;
  TWaiter = record
    At, Goal: TPoint;
    Job: integer;
    Fetching: boolean;
  end;
const
  Price: array[TDish] of integer = (4, 9, 6, 5, 2);
  CookTime: array[TDish] of integer = (2, 6, 3, 4, 1);
  Hatch: TPoint = (X: HatchX; Y: HatchY);
var
  Tables: array[1..NumTables] of TTable;
  Waiters: array[1..2] of TWaiter;
  Tickets: array[1..NumTables] of integer;
  TicketCount, Cooking, Till, Frame, I: integer;

function Bill(Order: TOrder): integer;
var
  D: TDish;
begin
  Result := 0;
  for D := Low(TDish) to High(TDish) do
    if D in Order then Result := Result + Price[D];
end;

procedure RunTable(var T: TTable);
var
  D: TDish;
begin
  case T.Stage of
    Empty:
      if Rand < 10 then
      begin
        T.Stage := Reading;
        T.Timer := 12;
        T.Patience := 300;
      end;
    Reading, Eating:
      begin
        Dec(T.Timer);
        if T.Timer = 0 then
        begin
          if T.Stage = Reading then
          begin
            T.Order := [Coffee];
            for D := Soup to Pie do
              if Rand < 100 then T.Order := T.Order + [D];
          end;
          T.Stage := Succ(T.Stage);
        end;
      end;
  else
    if T.Patience > 0 then Dec(T.Patience);
  end;
end;

procedure RunKitchen;
var
  D: TDish;
  K: integer;
begin
  if TicketCount = 0 then exit;
  if Cooking = 0 then
    for D := Soup to Coffee do
      if D in Tables[Tickets[1]].Order then Cooking := Cooking + CookTime[D];
  Cooking := Cooking - 1;
  if Cooking = 0 then
  begin
    Tables[Tickets[1]].Stage := Ready;
    for K := 2 to TicketCount do Tickets[K - 1] := Tickets[K];
    TicketCount := TicketCount - 1;
  end;
end;

procedure RunWaiter(var W: TWaiter);

  procedure Approach(var V: integer; Target: integer);
  begin
    if Target > V + 6 then V := V + 6
    else if Target < V - 6 then V := V - 6
    else V := Target;
  end;

  procedure FindJob;
  var
    K, Cost, Best: integer;
  begin
    Best := 30000;
    for K := 1 to NumTables do
      with Tables[K] do
        if (Stage in [Calling, Ready, Paying]) and not Claimed then
        begin
          Cost := Patience + abs(Place.X - W.At.X) + abs(Place.Y - W.At.Y);
          if Cost < Best then
          begin
            Best := Cost;
            W.Job := K;
          end;
        end;
    if W.Job = 0 then exit;
    Tables[W.Job].Claimed := true;
    W.Fetching := Tables[W.Job].Stage = Ready;
    if W.Fetching then W.Goal := Hatch else W.Goal := Tables[W.Job].Place;
  end;

  procedure Serve(var T: TTable);
  begin
    case T.Stage of
      Calling:
        begin
          TicketCount := TicketCount + 1;
          Tickets[TicketCount] := W.Job;
          T.Stage := Waiting;
        end;
      Ready:
        begin
          T.Stage := Eating;
          T.Timer := Bill(T.Order) * 2;
        end;
      Paying:
        begin
          Till := Till + Bill(T.Order) + Bill(T.Order) * T.Patience div 1000;
          T.Stage := Empty;
        end;
    end;
    T.Claimed := false;
    W.Job := 0;
  end;

begin
  if W.Job = 0 then FindJob
  else if W.At.X <> W.Goal.X then Approach(W.At.X, W.Goal.X)
  else if W.At.Y <> W.Goal.Y then Approach(W.At.Y, W.Goal.Y)
  else if W.Fetching then
  begin
    W.Fetching := false;
    W.Goal := Tables[W.Job].Place;
  end
  else
    Serve(Tables[W.Job]);
end;

begin
  for I := 1 to NumTables do
  begin
    Tables[I].Place.X := 40 + (I - 1) mod 4 * 32;
    Tables[I].Place.Y := 56 + (I - 1) div 4 * 40;
  end;
  for I := 1 to 2 do Waiters[I].At := Hatch;
  for Frame := 1 to 700 do
  begin
    StartCount;
    for I := 1 to NumTables do RunTable(Tables[I]);
    RunKitchen;
    for I := 1 to 2 do RunWaiter(Waiters[I]);
    StopCount;
    for I := 1 to 2 do Mix(Waiters[I].At.X + Waiters[I].At.Y);
    MixWord(Till);
  end;
  Finish;
end.
