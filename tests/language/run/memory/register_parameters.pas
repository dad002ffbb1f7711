{ A register that is passed as a `var` parameter sees each access once: a 6502's indexed store would read it first. }
program RegisterParameters;
var
  Status: byte absolute $2002;
  Address: byte absolute $2006;
  Data: byte absolute $2007;
  I: byte;

procedure Send(var Port: byte; First, Second: byte); noinline;
begin
  Port := First;
  Port := Second;
end;

function SecondRead(var Port: byte): byte; noinline;
begin
  Result := Port;
  Result := Port;
end;

begin
  for I := 1 to 3 do
    repeat until Status >= $80;
  Send(Address, $20, 0);
  Send(Data, 11, 22);
  Send(Data, 33, 44);
  Send(Address, $20, 0);
  write(SecondRead(Data), ' ');
  writeln(SecondRead(Data), ' ', SecondRead(I));
end.
