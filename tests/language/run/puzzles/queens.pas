program eightqueens(output);
(* Old style: one-letter arrays, negative bounds, a procedure called try. *)
var i, count: integer;
    a: array [1..8] of boolean;
    b: array [2..16] of boolean;
    c: array [-7..7] of boolean;
    x: array [1..8] of integer;

procedure print;
var k: integer;
begin
  count := count + 1;
  if count mod 23 = 1 then
  begin for k := 1 to 8 do write(x[k]:4); writeln end
end (* print *);

procedure attempt(i: integer);
var j: integer;
begin
  for j := 1 to 8 do
    if a[j] and b[i+j] and c[i-j] then
    begin x[i] := j;
      a[j] := false; b[i+j] := false; c[i-j] := false;
      if i < 8 then attempt(i+1) else print;
      a[j] := true; b[i+j] := true; c[i-j] := true
    end
end;

begin
  count := 0;
  for i := 1 to 8 do a[i] := true;
  for i := 2 to 16 do b[i] := true;
  for i := -7 to 7 do c[i] := true;
  attempt(1);
  writeln(count, ' solutions')
end.
