{ A `var` string may be longer than its parameter says, or shorter. }
program LentStrings;
{$V-}
type
  TName = string[4];
var
  Long: string[20];
  Short: string[2];

procedure Cut(const S: TName);
begin
  writeln(S + '?');
end;

procedure Inner(var S: TName);
begin
  writeln('<' + S + S + '>');
end;

procedure Use(var S: TName);
var
  T: string[30];
begin
  writeln(S + '!', ' ', concat('[', S, ']'), ' ', length(S + S));
  writeln(copy(S, 2, 9) + '.', ' ', pos('l!', S + '!'), ' ', S + 'x' = 'abcdefghijklx', ' ', TName(S));
  T := '(' + S + ')';
  writeln(T);
  case S of
    'abcd': writeln('cut');
    'abcdefghijkl': writeln('whole');
  end;
  case S + '.' of
    'abcd.': writeln('cut');
    'abcdefghijkl.': writeln('whole');
  end;
  Cut(S);
  Inner(S);
  S := '-' + S;
  S += S;
  writeln(S);
end;

begin
  Long := 'abcdefghijkl';
  Use(Long);
  Short := 'ab';
  Use(Short);
end.
