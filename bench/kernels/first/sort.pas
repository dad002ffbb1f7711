{ Insertion sort of a drawing order by each object's Y. }
program Sort;
{$I ../port.inc}

const
  Count = 40;

var
  Order, Y: array[0..Count - 1] of byte;
  N, Pass: byte;

procedure SortByY;
var
  I, J, Item, Key: byte;
begin
  for I := 1 to Count - 1 do
  begin
    Item := Order[I];
    Key := Y[Item];
    J := I;
    while (J > 0) and (Y[Order[J - 1]] > Key) do
    begin
      Order[J] := Order[J - 1];
      dec(J);
    end;
    Order[J] := Item;
  end;
end;

begin
  for N := 0 to Count - 1 do
  begin
    Order[N] := N;
    Y[N] := Rand;
  end;
  for Pass := 1 to 12 do
  begin
    StartCount;
    SortByY;
    StopCount;
    for N := 0 to Count - 1 do
    begin
      Mix(Order[N]);
      Y[N] := Y[N] + (Rand shr 2);
    end;
  end;
  Finish;
end.
