{ Wide types that hold small numbers, at the edges of what a byte can hold; records that share a `var` parameter; and
  the digits of numbers at each change of length. }
program SmallIntegers;
type
  TVector = record X, Y: smallint end;
  TBody = record At: TVector; Speed: smallint end;
  TMember = record Name: string[5]; Body: TBody; Bag: array[1..6] of byte; Gold: longint end;
  PLink = ^TLink;
  TLink = record Next: PLink; Weight: smallint end;
const
  Edges: array[0..13] of longword = (0, 9, 10, 255, 256, 9999, 10000, 65535, 65536, 99999, 100000, 150001, 1000000000,
    4294967295);
var
  Hero: TBody;
  Party: array[1..14] of TMember;
  Links: array[0..5] of TLink;
  First, Link: PLink;
  Sorted: record Guard: smallint; Items: array[0..7] of smallint end;
  Seen: set of 0..99;
  I, J, Key, Count: smallint;
  Member: byte;

function Plus(A, B: TVector): TVector;
begin
  Plus.X := A.X + B.X;
  Plus.Y := A.Y + B.Y;
end;

procedure Push(var Body: TBody; By: smallint);
var
  Step: TVector;
begin
  Body.Speed := Body.Speed + By;
  if Body.Speed > 128 then Body.Speed := 128;
  if Body.Speed < -129 then Body.Speed := -129;
  Step.X := Body.Speed;
  Step.Y := 1;
  Body.At := Plus(Body.At, Step);
end;

begin
  for I := 1 to 14 do
  begin
    str(I * 11, Party[I].Name);
    Party[I].Name := '#' + Party[I].Name;
    Party[I].Bag[I mod 6 + 1] := I;
    Party[I].Gold := longint(I) * 30000;
    for J := 1 to 4 do Push(Party[I].Body, I * 9 - 60);
    Push(Hero, 20);
  end;
  for I := 1 to 14 do
    with Party[I] do write(Name, ':', Body.Speed, ',', Body.At.X, ',', Bag[3], ',', Gold, ' ');
  writeln(Hero.Speed, ' ', Hero.At.X, ' ', Hero.At.Y);

  for I := 0 to 5 do
  begin
    Links[I].Weight := I * 51 + 1;
    Links[I].Next := First;
    First := @Links[I];
  end;
  Link := First;
  while Link <> nil do
  begin
    write(Link^.Weight, ' ');
    Link := Link^.Next;
  end;
  writeln(First = @Links[5]);

  { The test of J comes too late, as it often does, and the loop must still stop at -1. The expected output is Free
    Pascal's with the two tests exchanged. }
  for I := 0 to 7 do
  begin
    Key := 70 - I * I;
    J := I - 1;
    while (Sorted.Items[J] > Key) and (J >= 0) do
    begin
      Sorted.Items[J + 1] := Sorted.Items[J];
      dec(J);
    end;
    Sorted.Items[J + 1] := Key;
  end;
  for I := 0 to 7 do write(Sorted.Items[I], ' ');
  writeln;

  Count := 0;
  for I := 1 to 16 do
    for J := 1 to 16 do
      if I + J > 1 then inc(Count);
  Seen := Seen + [Count div 4] + [7..9, 99] - [8];
  for Member in Seen do write(Member, ' ');
  writeln(Count);

  for I := 0 to high(Edges) do write(Edges[I], ' ');
  for I := 1 to 11 do write(-longint(Edges[I]), ' ');
  writeln;
end.
