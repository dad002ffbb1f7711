{ A hotel game's lifts: guests queue on linked lists, two cars sweep up and down, and impatient guests leave. }
program HotelLifts;
{$I ../port.inc}
const
  TopFloor = 9;
  FloorHeight = 24;
  Capacity = 5;
  PoolSize = 40;
type
  TFloor = 0..TopFloor;
  TFloors = set of TFloor;
  PGuest = ^TGuest;
  TGuest = record
    Goal: TFloor;
    Patience, Since: integer;
    Next: PGuest;
  end;
  TLiftState = (Idle, Moving, DoorsOpen);
  TLift = record
    State: TLiftState;
    Height, Direction, Timer, Load: integer;
    Stops: TFloors;
    Riders: PGuest;
  end;
var
  Pool: array[1..PoolSize] of TGuest;
  Spare: PGuest;
  Waiting: array[TFloor] of PGuest;
  Lifts: array[1..2] of TLift;
  Calls: TFloors;
  Clock, Tips, Lost, Arrival, Wanted, N: integer;

procedure Append(var List: PGuest; Guest: PGuest);
var
  Last: PGuest;
begin
  Guest^.Next := nil;
  if List = nil then List := Guest
  else
  begin
    Last := List;
    while Last^.Next <> nil do Last := Last^.Next;
    Last^.Next := Guest;
  end;
end;

procedure Discard(var List: PGuest; Before, Guest: PGuest);
begin
  if Before = nil then List := Guest^.Next else Before^.Next := Guest^.Next;
  Guest^.Next := Spare;
  Spare := Guest;
end;

procedure Arrive(At, Goal: integer);
var
  Guest: PGuest;
begin
  if (At > TopFloor) or (At = Goal) or (Spare = nil) then exit;
  Guest := Spare;
  Spare := Spare^.Next;
  Guest^.Goal := Goal;
  Guest^.Patience := 50 + 5 * Goal;
  Guest^.Since := Clock;
  Append(Waiting[At], Guest);
end;

procedure Fret;
var
  F: integer;
  Guest, Before, After: PGuest;
begin
  Calls := [];
  for F := 0 to TopFloor do
  begin
    Before := nil;
    Guest := Waiting[F];
    while Guest <> nil do
    begin
      After := Guest^.Next;
      dec(Guest^.Patience);
      if Guest^.Patience = 0 then
      begin
        Discard(Waiting[F], Before, Guest);
        inc(Lost);
      end
      else Before := Guest;
      Guest := After;
    end;
    if Waiting[F] <> nil then Include(Calls, F);
  end;
end;

procedure Exchange(var L: TLift; F: integer);
var
  Guest, Before, After: PGuest;
begin
  Before := nil;
  Guest := L.Riders;
  while Guest <> nil do
  begin
    After := Guest^.Next;
    if Guest^.Goal = F then
    begin
      if Clock - Guest^.Since < 120 then Tips := Tips + (120 - (Clock - Guest^.Since)) div 4;
      Discard(L.Riders, Before, Guest);
      dec(L.Load);
    end
    else Before := Guest;
    Guest := After;
  end;
  Exclude(L.Stops, F);
  while (Waiting[F] <> nil) and (L.Load < Capacity) do
  begin
    Guest := Waiting[F];
    Waiting[F] := Guest^.Next;
    Append(L.Riders, Guest);
    Include(L.Stops, Guest^.Goal);
    inc(L.Load);
  end;
  Exclude(Calls, F);
end;

function WorkBeyond(Work: TFloors; F, Direction: integer): boolean;
begin
  F := F + Direction;
  while (F >= 0) and (F <= TopFloor) do
  begin
    if F in Work then exit(true);
    F := F + Direction;
  end;
  Result := false;
end;

procedure RunLift(var L: TLift);
var
  F: integer;
  Work: TFloors;
begin
  with L do
    case State of
      Moving:
        begin
          Height := Height + 12 * Direction;
          if Height mod FloorHeight = 0 then State := Idle;
        end;
      DoorsOpen:
        begin
          dec(Timer);
          if Timer = 0 then State := Idle;
        end;
      Idle:
        begin
          F := Height div FloorHeight;
          if Load < Capacity then Work := Stops + Calls else Work := Stops;
          if F in Work then
          begin
            Exchange(L, F);
            State := DoorsOpen;
            Timer := 2;
          end
          else if Work <> [] then
          begin
            if not WorkBeyond(Work, F, Direction) then Direction := -Direction;
            State := Moving;
          end;
        end;
    end;
end;

begin
  for N := 1 to PoolSize do Append(Spare, @Pool[N]);
  Lifts[1].Direction := 1;
  Lifts[2].Direction := -1;
  Lifts[2].Height := TopFloor * FloorHeight;
  for Clock := 1 to 240 do
  begin
    Arrival := Rand div 8;
    Wanted := Rand mod 10;
    StartCount;
    Arrive(Arrival, Wanted);
    Fret;
    for N := 1 to 2 do RunLift(Lifts[N]);
    StopCount;
    for N := 1 to 2 do Mix(Lifts[N].Height + Lifts[N].Load);
    MixWord(Tips);
    Mix(Lost);
  end;
  Finish;
end.
