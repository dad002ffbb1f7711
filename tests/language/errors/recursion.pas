program Recursion;
var
  Lives: byte;

procedure Play;
begin
  if Lives = 0 then Lives := 3;
  dec(Lives);
  Play;
end;

function Steps(N: byte): byte;
begin
  if odd(N) then Result := Steps(N - 1) else exit(1 + Steps(N div 2));
end;

function IsEven(N: byte): boolean;
begin
  Result := (N = 0) or not IsEven(N - 1);
end;

procedure CountDown(N: byte);
begin
  case N of
    0: exit;
  end;
  CountDown(N - 1);
end;

begin
  CountDown(Steps(ord(IsEven(2))));
  Play;
end.
