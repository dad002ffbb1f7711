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

function Summed: byte;
var
  Odds, Last, Inner, I, J: byte;
  Text: string;
begin
  for I := 1 to 3 do
  begin
    Result := Result + I;
    if odd(I) then inc(Odds);
    if (I > 1) and (Last > 1) then Text := Text + '!';
    for J := 2 to I do write(Inner);
    Last := I;
    Inner := I;
  end;
end;

begin
  writeln(Unset, Early(true), Fine(true), Summed);
end.
