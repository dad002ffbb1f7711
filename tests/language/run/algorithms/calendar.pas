program Calendar;
type
  Month = (Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec);
  Weekday = (Sun, Mon, Tue, Wed, Thu, Fri, Sat);
  Workday = Mon..Fri;
  Date = record d: 1..31; m: Month; y: 1583..9999 end;
  Alfa = packed array[1..3] of char;
const
  DayName: array[Weekday] of Alfa = ('Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat');
var today: Date; w: Weekday; i: integer; hours: array[Workday] of integer;

function Leap(y: integer): boolean;
begin Leap := (y mod 4 = 0) and (y mod 100 <> 0) or (y mod 400 = 0) end;

function Days(m: Month; y: integer): integer;
begin
  case m of
    Apr, Jun, Sep, Nov: Days := 30;
    Feb: Days := 28 + ord(Leap(y));
    Jan, Mar, May, Jul, Aug, Oct, Dec: Days := 31;
  end
end;

function DayOf(t: Date): Weekday;
var m, y: integer;
begin
  m := ord(t.m) + 1; y := t.y;
  if t.m < Mar then begin m := m + 12; y := y - 1 end;
  DayOf := Weekday((t.d + 13 * (m + 1) div 5 + y + y div 4 - y div 100 + y div 400 + 6) mod 7)
end;

procedure Advance(var t: Date);
begin
  with t do
    if d < Days(m, y) then d := succ(d)
    else begin d := 1; if m = high(Month) then begin m := low(Month); y := y + 1 end else m := succ(m) end
end;

begin
  today.d := 1; today.m := Feb; today.y := 2000;
  for w := Sun to Sat do write(DayName[w]:4);
  writeln;
  write(' ':4 * ord(DayOf(today)));
  while today.m = Feb do
  begin
    write(today.d:4);
    if DayOf(today) = Sat then writeln;
    Advance(today)
  end;
  writeln;
  for w := low(Workday) to high(Workday) do hours[w] := 0;
  for i := 1 to 400 do
  begin
    w := DayOf(today);
    if w in [Mon..Fri] then hours[w] := hours[w] + 8;
    if (today.d = 13) and (DayName[w] = 'Fri') then writeln(today.y, '-', ord(today.m) + 1, '-13');
    Advance(today)
  end;
  writeln(hours[Mon], hours[Fri]:5)
end.
