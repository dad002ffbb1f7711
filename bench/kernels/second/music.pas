{ A music driver's tick: four voices read their streams through pointers and apply envelopes and vibrato. }
program Music;
{$I ../port.inc}

const
  Periods: array[0..11] of word = (1709, 1613, 1522, 1437, 1356, 1280, 1208, 1140, 1076, 1016, 959, 905);
  Envelopes: array[0..3, 0..7] of byte = ((15, 13, 11, 9, 7, 5, 3, 1), (4, 8, 12, 15, 12, 10, 8, 8),
                                          (15, 8, 4, 2, 1, 0, 0, 0), (9, 9, 9, 9, 8, 8, 7, 6));
  Vibrato: array[0..7] of shortint = (0, 2, 3, 2, 0, -2, -3, -2);
  NewLength = $80;
  NewEnvelope = $C0;
  Again = $FF;

type
  TVoice = record
    Start, Next: ^byte;
    Period: word;
    Wait, Duration, Envelope, Age: byte;
  end;

var
  Song: array[0..3, 0..39] of byte;
  Voice: array[0..3] of TVoice;
  Registers: array[0..15] of byte;
  N, M, Pass: byte;

procedure ReadNote(var V: TVoice);
var
  Code: byte;
begin
  repeat
    Code := V.Next^;
    inc(V.Next);
    if Code = Again then V.Next := V.Start
    else if Code >= NewEnvelope then V.Envelope := Code and 3
    else if Code >= NewLength then V.Duration := (Code and 3) + 1;
  until Code < NewLength;
  V.Period := Periods[Code and 15] shr (Code shr 4);
  V.Wait := V.Duration;
  V.Age := 0;
end;

procedure Tick;
var
  I: byte;
  Pitch: word;
begin
  for I := 0 to 3 do
    with Voice[I] do
    begin
      dec(Wait);
      if Wait = 0 then ReadNote(Voice[I]);
      Pitch := Period + Vibrato[Age and 7];
      Registers[I * 4] := $30 or Envelopes[Envelope, Age];
      Registers[I * 4 + 2] := lo(Pitch);
      Registers[I * 4 + 3] := hi(Pitch);
      if Age < 7 then inc(Age);
    end;
end;

begin
  for N := 0 to 3 do
  begin
    for M := 0 to 38 do
      if (M > 0) and (Rand < 80) then Song[N, M] := NewLength + Rand shr 1
      else
      begin
        Song[N, M] := Rand mod 12;
        inc(Song[N, M], Rand and $30);
      end;
    Song[N, 39] := Again;
    Voice[N].Start := @Song[N, 0];
    Voice[N].Next := Voice[N].Start;
    Voice[N].Wait := 1;
    Voice[N].Duration := 3;
  end;
  for Pass := 1 to 160 do
  begin
    StartCount;
    Tick;
    StopCount;
    for N := 0 to 15 do Mix(Registers[N]);
  end;
  Finish;
end.
