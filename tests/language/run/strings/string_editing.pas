program Editing;
var s: string; n, code: integer;

procedure Replace(var s: string; const old, new: string);
var p: integer;
begin
  p := pos(old, s);
  while p > 0 do
  begin
    delete(s, p, length(old));
    insert(new, s, p);
    p := pos(old, s);
  end;
end;

begin
  s := 'one fish two fish';
  Replace(s, 'fish', 'bird');
  writeln(s);
  setlength(s, 7);
  writeln(s, '.', upcase(s));
  val('-321', n, code); writeln(n, ' ', code);
  val('12x', n, code); writeln(code);
end.
