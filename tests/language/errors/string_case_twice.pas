program Twice;
var
  S: string[4] = 'up';
begin
  case S of
    'up', 'down': writeln(1);
    'left', 'up': writeln(2);
  end;
end.
