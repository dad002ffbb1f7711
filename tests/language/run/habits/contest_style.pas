{ As olympiad solutions are typed: short names, longint for all, fillchar, and 0-terminated lists. }
const maxn=40; inf=maxlongint shr 1;
type edge=record u,v,w:longint end;
var e:array[1..maxn*3]of edge; fa,d,c,hd:array[0..maxn]of longint; nx:array[1..maxn*3]of longint;
    n,m,i,j,k,ans,seed:longint; s,t:string; f:array[0..40]of longint;
function rnd(x:longint):longint;begin seed:=(seed*1103+12345)mod 65537;exit(seed mod x+1)end;
function find(x:longint):longint;begin if fa[x]<>x then fa[x]:=find(fa[x]);find:=fa[x]end;
procedure qs(l,r:longint);
var i,j,x:longint;y:edge;
begin i:=l;j:=r;x:=e[(l+r)shr 1].w;
  repeat while e[i].w<x do inc(i);while x<e[j].w do dec(j);
    if not(i>j)then begin y:=e[i];e[i]:=e[j];e[j]:=y;inc(i);j:=j-1 end
  until i>j;
  if l<j then qs(l,j);if i<r then qs(i,r)
end;
procedure add(p,x:longint);begin while p<=n do begin inc(c[p],x);inc(p,p and-p)end end;
function sum(p:longint):longint;begin sum:=0;while p>0 do begin sum:=sum+c[p];p:=p and(p-1)end end;
begin
  n:=maxn;m:=n*3;seed:=1;
  for i:=1 to m do with e[i]do begin u:=rnd(n);v:=rnd(n);w:=rnd(50000)end;
  qs(1,m);for i:=1 to n do fa[i]:=i;
  for i:=1 to m do if find(e[i].u)<>find(e[i].v)then begin fa[fa[e[i].u]]:=fa[e[i].v];inc(ans,e[i].w)end;
  writeln(ans);
  for i:=1 to m do begin nx[i]:=hd[e[i].u];hd[e[i].u]:=i end;
  fillchar(d,sizeof(d),$3f);d[1]:=0;
  for k:=1 to 8 do for i:=1 to n do begin j:=hd[i];
    while j<>0 do begin if d[i]+e[j].w<d[e[j].v]then d[e[j].v]:=d[i]+e[j].w;j:=nx[j]end end;
  for i:=1 to 8 do if d[i]>inf shr 1 then write(-1,' ')else write(d[i],' ');writeln;
  ans:=0;for i:=m downto 1 do begin inc(ans,sum(e[i].u-1));add(e[i].u,1)end;writeln(ans);
  s:='abababcabababab';t:='abab';j:=0;f[1]:=0;
  for i:=2 to length(t)do begin while(j>0)and(t[j+1]<>t[i])do j:=f[j];if t[j+1]=t[i]then inc(j);f[i]:=j end;
  j:=0;
  for i:=1 to length(s)do begin while(j>0)and(t[j+1]<>s[i])do j:=f[j];if t[j+1]=s[i]then inc(j);
    if j=length(t)then begin write(i-j+1:3);j:=f[j]end end;
  writeln
end.
