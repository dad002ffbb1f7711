{ A 'var' string is cut at the capacity of the caller's variable. val refuses what its variable cannot hold. }
program StringCapacity;

var
  Box: record
    Short: string[4];
    Guard: byte;
  end;

function Long: string;
begin
  Result := 'a much longer text';
end;

procedure Fill(out S: string);
begin
  S := Long;
end;

procedure Extend(var S: string);
begin
  Fill(S);
  S += 'more';
  S := S + 'more';
end;

procedure Parse(const Text: string);
var
  B: byte;
  I: integer;
  L: longint;
  Code: word;
begin
  val(Text, B, Code);
  write(Text:11, B:4, '/', Code);
  val(Text, I, Code);
  write(I:7, '/', Code);
  val(Text, L, Code);
  writeln(L:12, '/', Code);
end;

var
  Text: string[11];
begin
  Box.Guard := 77;
  Extend(Box.Short);
  writeln(Box.Short, ' ', Box.Guard);
  for Text in ['255', '256', '-1', '32768', '-32768', '$FFFF', '2147483648', '-2147483648'] do Parse(Text);
end.
