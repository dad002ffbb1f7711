{ Wraps a line of dialogue into a box of tiles, a word at a time. }
program TextBox;
{$I ../port.inc}

const
  Columns = 24;
  Rows = 8;

var
  Speech: string[120];
  Box: array[0..Rows - 1, 0..Columns - 1] of byte;
  N, M, Pass: byte;

function TileOf(C: char): byte;
begin
  case C of
    'A'..'Z': Result := ord(C) - ord('A') + 10;
    'a'..'z': Result := ord(C) - ord('a') + 36;
    '0'..'9': Result := ord(C) - ord('0');
    '.': Result := 62;
    '!': Result := 63;
  else
    Result := 64;
  end;
end;

procedure Wrap(const Text: string);
var
  At, Stop, Row, Column: byte;
begin
  fillchar(Box, sizeof(Box), $FF);
  Row := 0;
  Column := 0;
  At := 1;
  while At <= length(Text) do
  begin
    Stop := At;
    while (Stop <= length(Text)) and (Text[Stop] <> ' ') do inc(Stop);
    if Column + (Stop - At) > Columns then
    begin
      inc(Row);
      Column := 0;
      if Row = Rows then exit;
    end;
    while At < Stop do
    begin
      Box[Row, Column] := TileOf(Text[At]);
      inc(Column);
      inc(At);
    end;
    inc(Column);
    inc(At);
  end;
end;

begin
  for Pass := 1 to 8 do
  begin
    Speech := '';
    for N := 1 to 120 do
    begin
      M := Rand;
      if (M < 32) or (N mod 10 = 0) then Speech := Speech + ' '
      else if M < 64 then Speech := Speech + chr(M + 12)
      else Speech := Speech + chr(ord('a') + M mod 26);
    end;
    StartCount;
    Wrap(Speech);
    StopCount;
    for N := 0 to Rows - 1 do
      for M := 0 to Columns - 1 do Mix(Box[N, M]);
  end;
  Finish;
end.
