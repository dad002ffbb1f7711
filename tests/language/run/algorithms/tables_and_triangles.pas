program Tables(output);
const n = 5; rule = '--------------------'; width = 4;
type row = array[0..10] of integer;
     matrix = array[1..3, 1..3] of longint;
var r: row; i, j, k: integer;
    magic: array[1..n, 1..n] of 0..25;
    a, p: matrix;
    c: char;

procedure multiply(x, y: matrix; var z: matrix);
var i, j, k: 1..3;
begin
  for i := 1 to 3 do for j := 1 to 3 do
  begin
    z[i, j] := 0;
    for k := 1 to 3 do z[i, j] := z[i, j] + x[i, k] * y[k, j]
  end
end;

begin
  for i := 0 to 8 do
  begin
    r[i] := 1;
    for j := i - 1 downto 1 do r[j] := r[j] + r[j - 1];
    write('':2 * (8 - i));
    for j := 0 to i do write(r[j]:width);
    writeln
  end;
  writeln(rule);
  i := 1; j := (n + 1) div 2;
  for k := 1 to n * n do
  begin
    magic[i, j] := k;
    if k mod n = 0 then i := i + 1 else begin i := (i + n - 2) mod n + 1; j := j mod n + 1 end
  end;
  for i := 1 to n do begin for j := 1 to n do write(magic[i, j]:width); writeln end;
  for i := 1 to 3 do for j := 1 to 3 do begin a[i, j] := i - 2 * j; p[i, j] := ord(i = j) end;
  for k := 1 to 7 do multiply(p, a, p);
  for i := 1 to 3 do writeln(p[i, 1]:9, p[i, 2]:9, p[i, 3]:9);
  for c := 'z' downto 'u' do write(c:2, pred(c));
  writeln;
  for i := 1 to 15 do
    if i mod 15 = 0 then writeln('FizzBuzz')
    else if i mod 3 = 0 then write('Fizz ') else if i mod 5 = 0 then write('Buzz ') else write(i:1, ' ')
end.
