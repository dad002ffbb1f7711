{ Cases that are dense enough for a table of jumps: with holes, ranges, an outlier, wide and negative selectors, and
  procedure variables. }
program JumpTables;
{$mode objfpc}
type
  TStep = procedure(var N: word);

function Dense(Code: byte; N: word): word;
begin
  case Code of
    1: Result := N + 1;
    2: Result := N * 3;
    3, 9: Result := N xor $55;
    4: Result := N shr 1;
    5..7: Result := N - Code;
    10: Result := not N and $FFF;
    11: Result := N + 1000;
    12: Result := lo(N);
    13: Result := hi(N);
    14: Result := N or 64;
    15: Result := N and $3F0;
    16: Result := N + N;
    17: Result := N div 3;
    255: Result := 7;
  else
    Result := N + 17;
  end;
  Result := Result and $3FFF;
end;

procedure Wide(Code: integer);
begin
  case Code of
    -2: write('minus');
    250: write('a');
    251: writeln('b');
    252: write('cc');
    253: write(Code);
    255: write('e', 1);
    256: write(Code - 200);
    257: write('gg');
    258: write(Code * 2);
    259: writeln;
    260: write('jjj');
    261: write(true);
  end;
end;

procedure S0(var N: word); begin N := N + 1 end;
procedure S1(var N: word); begin N := N xor 9 end;
procedure S2(var N: word); begin N := N + 300 end;
procedure S3(var N: word); begin N := N shr 1 end;
procedure S4(var N: word); begin N := N or 5 end;
procedure S5(var N: word); begin N := N and $7FF end;
procedure S6(var N: word); begin N := N + lo(N) end;
procedure S7(var N: word); begin N := N + hi(N) end;
procedure S8(var N: word); begin N := N xor $101 end;
procedure S9(var N: word); begin N := N + 77 end;

const
  Steps: array[0..9] of TStep = (@S0, @S1, @S2, @S3, @S4, @S5, @S6, @S7, @S8, @S9);

var
  I: integer;
  N: word;
begin
  N := 1;
  for I := 0 to 255 do
  begin
    N := Dense(I, N);
    if (I < 20) or (I > 253) then write(N, ' ');
  end;
  writeln;
  for I := -5 to 520 do Wide(I);
  writeln;
  for I := 0 to 29 do
  begin
    Steps[(I + N) mod 10](N);
    write(N, ' ');
  end;
  writeln;
end.
