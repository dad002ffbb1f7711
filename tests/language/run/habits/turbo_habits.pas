{ What programs from the days of Turbo Pascal take for granted. }
program TurboHabits;
{$mode tp}{$V-}

type
  Str10 = string[10];
  Str80 = string[80];
  Grid = array(.1..2, 1..3.) of byte;
  Pair = record
    Key, Value: word;
  end;

const
  Seven: byte = 7;
  Cells: Grid = ((1, 2, 3), (4, 5, 6));

var
  Name: Str10;
  Line: Str80;
  Entry: Pair;
  LowByte: byte absolute Entry.Value;
  Calls: integer;
  Cell: byte;
  Where: ^byte;
  Raw: pointer;

procedure Shout(var S: string);
var
  I: integer;
begin
  for I := 1 to length(S) do S[I] := upcase(S[I]);
end;

function Exclaimed(S: Str80): Str80;
begin
  Exclaimed := S + '!';
end;

procedure Decorate(var S: Str80);
begin
  S := '<' + S;
  insert('-', S, 2);
  S := Exclaimed(S);
  Shout(S);
end;

function Depth: integer;
begin
  inc(Calls);
  if Calls < 4 then Depth := Depth + 10 else Depth := 0;
end;

function FirstByte(const Data): byte;
var
  Bytes: array[0..0] of byte absolute Data;
begin
  FirstByte := Bytes[0];
end;

procedure Hello; far;
begin
  writeln('hello');
end;

begin
  Name := 'ada';
  Line := 'lovelace';
  Decorate(Name);
  Decorate(Line);
  writeln(Name, ' ', Line);
  Calls := 0;
  writeln(Depth);
  Entry.Value := $1234;
  inc(LowByte);
  writeln(Entry.Value);
  Where := @Seven;
  writeln(Where^, ' ', FirstByte(Seven), ' ', Cells(.2, 1.));
  Cell := Cells[1][3];
  writeln(Cell);
  Raw := @Hello;
  tprocedure(Raw);
end.
