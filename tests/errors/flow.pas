program Flow;

function Unset: byte;
begin
end;

function Early(Flag: boolean): byte;
var
  Count: byte;
begin
  if Flag then Count := 1 else Result := Count;
end;

function Fine(Flag: boolean): byte;
var
  Last, I: byte;
begin
  for I := 1 to 3 do
  begin
    if I > 1 then Result := Last;
    Last := I;
  end;
end;

begin
  writeln(Unset, Early(true), Fine(true));
end.
