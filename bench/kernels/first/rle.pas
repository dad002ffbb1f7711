{ Unpacks a run-length coded screen. A code is 0 for the end, 1..127 for that many
  literal bytes, or 128 + N for N copies of the next byte. }
program Rle;
{$I ../port.inc}

var
  Source: array[0..383] of byte;
  Screen: array[0..959] of byte;
  K: word;
  Pass: byte;

procedure Unpack;
var
  Src, Dst: word;
  Code, Value, I: byte;
begin
  Src := 0;
  Dst := 0;
  Code := Source[0];
  while Code <> 0 do
  begin
    inc(Src);
    if Code >= 128 then
    begin
      Code := Code and 127;
      Value := Source[Src];
      inc(Src);
      for I := 1 to Code do
      begin
        Screen[Dst] := Value;
        inc(Dst);
      end;
    end
    else
      for I := 1 to Code do
      begin
        Screen[Dst] := Source[Src];
        inc(Src);
        inc(Dst);
      end;
    Code := Source[Src];
  end;
end;

procedure MakeInput;
var
  P, Total: word;
  R, Len: byte;
begin
  for P := 0 to 383 do Source[P] := Rand;
  P := 0;
  Total := 0;
  while (Total < 920) and (P < 370) do
  begin
    R := Rand;
    if odd(R) then
    begin
      Len := (R shr 5) + 1;
      Source[P] := Len;
      P := P + Len + 1;
    end
    else
    begin
      Len := (R shr 3) + 3;
      Source[P] := Len + 128;
      P := P + 2;
    end;
    Total := Total + Len;
  end;
  Source[P] := 0;
end;

begin
  for Pass := 1 to 4 do
  begin
    MakeInput;
    StartCount;
    Unpack;
    StopCount;
    for K := 0 to 959 do Mix(Screen[K]);
  end;
  Finish;
end.
