{ A small number less a longword may be far below the least longint, or not below zero at all. }
program FarBelowZero;
uses Math, SysUtils;
var
  Hidden: longword absolute $7F0;

function Hide(Value: longword): longword; noinline;
begin
  Hidden := Value;
  Result := Hidden;
end;

procedure Show(W: word; U: longword);
var
  S: string[12];
begin
  str(W - U, S);
  writeln(S, ' ', W - U, ' ', -U, ' ', W - U < 0, ' ', W - U > W, ' ', (W - U) div 1000, ' ', (W - U) mod 7, ' ', abs(W - U));
  writeln('[', copy('abcdef', 2, W - U), '] ', length(space(W - U)), ' ', Max(W - U, -5), ' ', Sign(W - U), ' ',
    W - U in [0..9]);
  case W - U of
    5: writeln('five');
  else
    writeln('other');
  end;
end;

begin
  Show(Hide(53890), Hide(15));
  Show(Hide(20), Hide(15));
  Show(Hide(1), Hide(4000000000));
  Show(Hide(4), Hide(4294967295));
end.
