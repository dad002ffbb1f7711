program Calculator;
label 99;
var Line: string; At: integer; Ch: char; Failed: boolean;

procedure GetCh;
begin
  repeat
    At := At + 1;
    if At <= length(Line) then Ch := Line[At] else Ch := #0
  until Ch <> ' '
end;

function Expression: longint;
var Value: longint;

  function Term: longint;
  var Value: longint; Op: char;

    function Factor: longint;
    var N: longint;
    begin
      N := 0;
      case Ch of
        '0'..'9': while Ch in ['0'..'9'] do begin N := 10 * N + ord(Ch) - ord('0'); GetCh end;
        '(': begin GetCh; N := Expression(); if Ch = ')' then GetCh else Failed := true end;
        '-': begin GetCh; N := -Factor() end;
      otherwise
        Failed := true
      end;
      Factor := N
    end;

  begin
    Value := Factor;
    while Ch in ['*', '/', '%'] do
    begin
      Op := Ch; GetCh;
      case Op of
        '*': Value := Value * Factor;
        '/': Value := Value div Factor;
        '%': Value := Value mod Factor
      end
    end;
    Term := Value
  end;

begin
  Value := Term;
  while (Ch = '+') or (Ch = '-') do
    if Ch = '+' then begin GetCh; Value := Value + Term end else begin GetCh; Value := Value - Term end;
  Expression := Value
end;

const Tests: array[1..5] of string[30] =
  ('1 + 2 * 3', '(100 - 1) * (100 + 1) / 3', '-(4 - -3) * 10000 % 999', '2 * (3 +', '5');
var i: integer; V: longint;
begin
  for i := 1 to 5 do
  begin
    Line := Tests[i]; At := 0; Failed := false; GetCh;
    V := Expression;
    if Failed then goto 99;
    writeln(Line, ' = ', V)
  end;
99:
  writeln('stopped at column ', At)
end.
